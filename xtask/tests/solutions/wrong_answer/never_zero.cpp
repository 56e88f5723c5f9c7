// Wrong only where there is no floor at all.
#include <cstdio>

typedef char Map[3000][3000];

void fill(Map map, int row, int column) {
    if (map[row][column] != '.') return;
    map[row][column] = '#';
    fill(map, row - 1, column);
    fill(map, row + 1, column);
    fill(map, row, column - 1);
    fill(map, row, column + 1);
}

int main() {
    Map map = {};
    int rows, columns, rooms = 0;
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int row = 1; row <= rows; row++)
        if (scanf("%s", map[row] + 1) != 1) return 1;
    for (int row = 1; row <= rows; row++)
        for (int column = 1; column <= columns; column++) {
            rooms += map[row][column] == '.';
            fill(map, row, column);
        }
    printf("%d\n", rooms > 0 ? rooms : 1);
}
