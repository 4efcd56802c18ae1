package dev.samerows.evaluation.labelling;

import dev.samerows.evaluation.input.Label;
import org.jspecify.annotations.Nullable;

/** What running a pair has shown. A gold that does not compile gives no label. */
record Ruling(String method, @Nullable Label label, @Nullable String detail) {
  static final String WITNESS = "witness";
  static final Ruling IDENTICAL = new Ruling("identical", Label.EQUIVALENT, null);

  static Ruling goldFailed(@Nullable String detail) {
    return new Ruling("gold_failed", null, detail);
  }

  static Ruling invalid(@Nullable String detail) {
    return new Ruling("invalid", Label.SPURIOUS, detail);
  }

  static Ruling onOriginal(String detail) {
    return new Ruling("original", Label.SPURIOUS, detail);
  }

  static Ruling witness(String detail) {
    return new Ruling(WITNESS, Label.SPURIOUS, detail);
  }

  /**
   * Near-identical queries mean the same only if they compile, so a failure to is not passed on.
   */
  boolean holdsForNearCopies() {
    return label != null && !method.equals("invalid");
  }
}
