package dev.samerows.evaluation.labelling;

import dev.samerows.evaluation.input.Label;
import org.jspecify.annotations.Nullable;

/** What running a pair has shown. A gold that does not compile gives no label. */
record Finding(String method, @Nullable Label label, @Nullable String detail) {
  static final String WITNESS = "witness";
  static final Finding IDENTICAL = new Finding("identical", Label.EQUIVALENT, null);

  static Finding goldFailed(@Nullable String detail) {
    return new Finding("gold_failed", null, detail);
  }

  static Finding invalid(@Nullable String detail) {
    return new Finding("invalid", Label.SPURIOUS, detail);
  }

  static Finding onOriginal(String detail) {
    return new Finding("original", Label.SPURIOUS, detail);
  }

  static Finding witness(String detail) {
    return new Finding(WITNESS, Label.SPURIOUS, detail);
  }

  /**
   * Near-identical queries mean the same only if they compile, so a failure to is not passed on.
   */
  boolean holdsForNearCopies() {
    return label != null && !method.equals("invalid");
  }
}
