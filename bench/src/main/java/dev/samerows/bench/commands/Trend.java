package dev.samerows.bench.commands;

import java.util.Arrays;

/**
 * How a quantity moved once a run was warm: its median over the last quarter of the samples against
 * that over the second quarter.
 */
record Trend(long early, long late) {
  static Trend of(long[] samples) {
    int quarter = samples.length / 4;
    return new Trend(
        median(Arrays.copyOfRange(samples, quarter, 2 * quarter)),
        median(Arrays.copyOfRange(samples, samples.length - quarter, samples.length)));
  }

  boolean isFlat(long allowedGrowth) {
    return late - early <= allowedGrowth;
  }

  private static long median(long[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }
}
