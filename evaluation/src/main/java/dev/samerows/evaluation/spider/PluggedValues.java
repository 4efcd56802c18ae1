package dev.samerows.evaluation.spider;

import dev.samerows.comparators.internal.python.PythonText;
import dev.samerows.comparators.internal.spider.SpiderRewrite;
import dev.samerows.comparators.internal.spider.SpiderScanner;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The versions of a prediction in which each of its values is replaced by one of the gold's. */
final class PluggedValues {
  private static final Pattern NUMBER = Pattern.compile("-?(\\d*+\\.)?\\d++");
  private static final Pattern SPACE = Pattern.compile("(?U)\\s+");

  private record Piece(String text, boolean isValue) {}

  private final List<Piece> template;
  private final List<String> values;

  PluggedValues(String gold, String prediction, boolean keepDistinct) {
    Set<String> goldValues = new LinkedHashSet<>();
    for (Piece piece : pieces(SpiderRewrite.normalize(gold, keepDistinct))) {
      if (piece.isValue()) {
        goldValues.add(piece.text());
      }
    }
    values = List.copyOf(goldValues);
    template = pieces(SpiderRewrite.normalize(prediction, keepDistinct));
  }

  /** Returns the number of versions, or {@link Long#MAX_VALUE} if there are more. */
  long count() {
    long count = 1;
    for (Piece piece : template) {
      if (piece.isValue()) {
        boolean overflows = !values.isEmpty() && count > Long.MAX_VALUE / values.size();
        count = overflows ? Long.MAX_VALUE : count * values.size();
      }
    }
    return count;
  }

  /** Returns a version, from 0 to below {@link #count}. */
  String version(long number) {
    List<String> texts = new ArrayList<>();
    long rest = number;
    for (Piece piece : template) {
      if (piece.isValue()) {
        texts.add(values.get((int) (rest % values.size())));
        rest /= values.size();
      } else {
        texts.add(piece.text().toLowerCase(Locale.ROOT));
      }
    }
    return String.join(" ", texts);
  }

  private static List<Piece> pieces(String sql) {
    List<Piece> pieces = new ArrayList<>();
    SpiderScanner tokens =
        new SpiderScanner(PythonText.strip(sql).replace(";", "").replace("\t", ""));
    while (tokens.next()) {
      if (tokens.kind() == SpiderScanner.Kind.STRING) {
        pieces.add(new Piece(tokens.text(), true));
        continue;
      }
      // The official script splits at white space also inside a quoted name or a comment.
      for (String word : SPACE.split(tokens.text(), -1)) {
        if (!word.isEmpty()) {
          pieces.add(new Piece(word, NUMBER.matcher(word).matches()));
        }
      }
    }
    return pieces;
  }
}
