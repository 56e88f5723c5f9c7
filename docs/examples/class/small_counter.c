// Wrong: it counts steps in a byte.
#include <stdio.h>

char drawing[203][80];
signed char steps[203][80];
int queue[203 * 80];

int main(void) {
    int width, height, head = 0, tail = 0, worst = 0, down[] = {0, 0, 1, -1}, right[] = {1, -1, 0, 0};
    scanf("%d %d", &width, &height);
    fgets(drawing[0], 80, stdin);
    for (int row = 0; row <= 2 * height; row++) fgets(drawing[row], 80, stdin);
    // The search goes by half steps, from the gaps inwards.
    for (int row = 0; row <= 2 * height; row++)
        for (int column = 0; column <= 2 * width; column++) {
            int is_border = row == 0 || row == 2 * height || column == 0 || column == 2 * width;
            if (is_border && drawing[row][column] == ' ') {
                drawing[row][column] = 'x';
                queue[tail++] = 80 * row + column;
            }
        }
    while (head < tail) {
        int from_row = queue[head] / 80, from_column = queue[head++] % 80;
        for (int side = 0; side < 4; side++) {
            int row = from_row + down[side], column = from_column + right[side];
            if (row < 0 || column < 0 || drawing[row][column] != ' ') continue;
            drawing[row][column] = 'x';
            steps[row][column] = steps[from_row][from_column] + (row % 2 == 1 && column % 2 == 1);
            if (steps[row][column] > worst) worst = steps[row][column];
            queue[tail++] = 80 * row + column;
        }
    }
    printf("%d\n", worst);
    return 0;
}
