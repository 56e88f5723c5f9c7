// A breadth-first search over the cells where a slide ends.
#include <stdio.h>

char grid[32][32];
int slides[32][32], queue[1024];

int is_ice(int row, int column) { return grid[row][column] != 0 && grid[row][column] != '#'; }

int solve(void) {
    int rows, columns, head = 0, tail = 0, down[] = {0, 0, 1, -1}, right[] = {1, -1, 0, 0};
    scanf("%d %d", &rows, &columns);
    for (int row = 0; row < 32; row++)
        for (int column = 0; column < 32; column++) {
            grid[row][column] = 0;
            if (row >= 1 && row <= rows && column >= 1 && column <= columns)
                scanf(" %c", &grid[row][column]);
            slides[row][column] = grid[row][column] == 'S' ? 0 : -1;
            if (grid[row][column] == 'S') queue[tail++] = 32 * row + column;
        }
    while (head < tail) {
        int from_row = queue[head] / 32, from_column = queue[head++] % 32;
        if (grid[from_row][from_column] == 'T') return slides[from_row][from_column];
        for (int side = 0; side < 4; side++) {
            int row = from_row, column = from_column;
            while (is_ice(row + down[side], column + right[side])) {
                row += down[side];
                column += right[side];
            }
            if (slides[row][column] < 0) {
                slides[row][column] = slides[from_row][from_column] + 1;
                queue[tail++] = 32 * row + column;
            }
        }
    }
    return -1;
}

int main(void) {
    int cases;
    scanf("%d", &cases);
    for (int number = 1; number <= cases; number++) printf("Case %d: %d\n", number, solve());
    return 0;
}
