// Solves the fully lit n x n board as one system of n^2 equations, with M4RI.
// Prints the number of presses, and the seconds spent in the solver.

#include <m4ri/m4ri.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  int side = atoi(argv[1]), cells = side * side, presses = 0;
  mzd_t *toggles = mzd_init(cells, cells), *lights = mzd_init(cells, 1);
  for (int cell = 0; cell < cells; cell++) {
    mzd_write_bit(lights, cell, 0, 1);
    mzd_write_bit(toggles, cell, cell, 1);
    if (cell % side > 0) mzd_write_bit(toggles, cell, cell - 1, 1);
    if (cell % side < side - 1) mzd_write_bit(toggles, cell, cell + 1, 1);
    if (cell >= side) mzd_write_bit(toggles, cell, cell - side, 1);
    if (cell + side < cells) mzd_write_bit(toggles, cell, cell + side, 1);
  }
  double started = now();
  if (mzd_solve_left(toggles, lights, 0, 0) != 0) return 1;
  double seconds = now() - started;
  for (int cell = 0; cell < cells; cell++) presses += mzd_read_bit(lights, cell, 0);
  printf("%d %f\n", presses, seconds);
}
