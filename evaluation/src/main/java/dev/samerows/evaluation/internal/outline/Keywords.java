package dev.samerows.evaluation.internal.outline;

import dev.samerows.internal.sql.TokenKind;
import dev.samerows.internal.sql.Tokens;
import java.util.Set;

/** Tells the keywords of an expression from its names. */
final class Keywords {
  private static final Set<String> OPERATORS =
      words(
          "and or not is in like ilike glob regexp match between escape collate case when then"
              + " else exists distinct from as over");
  private static final Set<String> ENDINGS =
      words("end null isnull notnull true false current_date current_time current_timestamp");

  private Keywords() {}

  static boolean isName(Tokens tokens, int token) {
    return tokens.is(token, TokenKind.QUOTED_NAME)
        || (tokens.is(token, TokenKind.WORD)
            && !OPERATORS.contains(tokens.name(token))
            && !ENDINGS.contains(tokens.name(token)));
  }

  /** Returns whether an expression can end with a token. */
  static boolean endsOperand(Tokens tokens, int token) {
    return switch (tokens.kind(token)) {
      case SYMBOL -> tokens.isSymbol(token, ')');
      case WORD -> !OPERATORS.contains(tokens.name(token));
      default -> true;
    };
  }

  static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
