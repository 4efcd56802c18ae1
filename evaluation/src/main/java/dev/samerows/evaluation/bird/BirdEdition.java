package dev.samerows.evaluation.bird;

/** Which of BIRD's two sets of scripts to follow. Immutable and thread-safe. */
public enum BirdEdition {
  /** The scripts of the 2023 release. A prediction names the database on which it runs. */
  ORIGINAL,
  /** The Mini-Dev scripts. The gold names the database. */
  MINI_DEV
}
