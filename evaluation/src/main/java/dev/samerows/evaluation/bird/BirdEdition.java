package dev.samerows.evaluation.bird;

import java.util.Locale;

/**
 * Which of BIRD's sets of scripts to follow. Later releases may add editions. Immutable and
 * thread-safe.
 */
public enum BirdEdition {
  /** The scripts of the 2023 release. A prediction names the database on which it runs. */
  ORIGINAL,
  /** The Mini-Dev scripts. The gold names the database. */
  MINI_DEV;

  /** Returns the name used in reports, such as {@code mini_dev}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
