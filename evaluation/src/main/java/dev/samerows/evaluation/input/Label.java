package dev.samerows.evaluation.input;

import java.util.Locale;
import java.util.Optional;

/**
 * Whether a candidate means what its gold means. Later releases may add more. Immutable and
 * thread-safe.
 */
public enum Label {
  /** It gives the gold's rows on every database that could be a real state. */
  EQUIVALENT,
  /** It does not, even if the original database hides that. */
  SPURIOUS;

  private final String word = name().toLowerCase(Locale.ROOT);

  /** Reads {@code spurious}, {@code equivalent} or {@code not-spurious}, in any case. */
  public static Optional<Label> parse(String text) {
    return switch (PairField.normal(text.strip())) {
      case "spurious" -> Optional.of(SPURIOUS);
      case "equivalent", "notspurious", "nonspurious" -> Optional.of(EQUIVALENT);
      default -> Optional.empty();
    };
  }

  /** Returns the word used in files. */
  public String label() {
    return word;
  }
}
