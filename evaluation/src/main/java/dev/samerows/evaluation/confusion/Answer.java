package dev.samerows.evaluation.confusion;

import dev.samerows.Outcome;
import dev.samerows.evaluation.input.Label;
import dev.samerows.evaluation.input.LabelledPair;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * What an environment says of one pair.
 *
 * @param word the outcome, or for a column that has no outcomes, accepted, refused or n/a
 */
record Answer(Kind kind, String word) {
  enum Kind {
    ACCEPTED,
    REFUSED,
    UNDECIDED,
    ABSENT
  }

  static final Answer NO_DATABASE = new Answer(Kind.ABSENT, "no_database");

  private static final Answer ACCEPTED = new Answer(Kind.ACCEPTED, "accepted");
  private static final Answer REFUSED = new Answer(Kind.REFUSED, "refused");
  private static final Answer NONE = new Answer(Kind.ABSENT, "n/a");
  private static final Map<String, Answer> BY_WORD = byWord();

  /** A candidate that fails earns nothing, so it is refused. A gold that fails judges nothing. */
  static Answer of(Outcome outcome) {
    Kind kind =
        switch (outcome) {
          case MATCH -> Kind.ACCEPTED;
          case MISMATCH, NO_SQL, REJECTED, ERROR, TIMEOUT, TOO_LARGE -> Kind.REFUSED;
          case UNDECIDED -> Kind.UNDECIDED;
          case GOLD_FAILED -> Kind.ABSENT;
        };
    return new Answer(kind, outcome.label());
  }

  static Answer inColumn(LabelledPair pair, String column) {
    String text = pair.column(column).orElse(NONE.word);
    Answer answer = BY_WORD.get(text.toLowerCase(Locale.ROOT));
    if (answer != null) {
      return answer;
    }
    return Label.parse(text)
        .map(label -> label == Label.EQUIVALENT ? ACCEPTED : REFUSED)
        .orElseThrow(
            () ->
                pair.error(
                    "\"%s\" under \"%s\" is no verdict; write accepted, refused, n/a, or an outcome"
                        .formatted(text, column)));
  }

  private static Map<String, Answer> byWord() {
    Map<String, Answer> words = new HashMap<>();
    add(words, ACCEPTED, "accepted accept true 1 1.0 yes pass passed equal same correct");
    add(words, REFUSED, "refused refuse reject false 0 0.0 no fail failed different wrong");
    add(words, NONE, "n/a #n/a na nan null none unknown -");
    words.put(NO_DATABASE.word, NO_DATABASE);
    for (Outcome outcome : Outcome.values()) {
      words.put(outcome.label(), of(outcome));
    }
    return Map.copyOf(words);
  }

  private static void add(Map<String, Answer> words, Answer answer, String spellings) {
    for (String word : spellings.split(" ", -1)) {
      words.put(word, answer);
    }
  }
}
