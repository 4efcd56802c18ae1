package dev.samerows.internal.sql;

/**
 * Tells whether {@code EXPLAIN} shows every constant of a text so that two different ones cannot
 * look alike. It cuts a blob at its first zero, and prints a real with 16 digits and no sign of
 * zero.
 */
public final class Literals {
  private static final int EXACT_DIGITS = 15;

  private Literals() {}

  /** Returns whether a query's listing loses nothing of its constants. */
  public static boolean areExactInQuery(Tokens tokens) {
    // Through an alias, a minus anywhere can reach any zero.
    return areExact(tokens, tokens.sql().indexOf('-') >= 0);
  }

  /** Returns the same for a definition in a schema, whose zeros a query may negate. */
  public static boolean areExactInSchema(Tokens tokens) {
    return areExact(tokens, true);
  }

  private static boolean areExact(Tokens tokens, boolean mayBeNegated) {
    for (int token = 0; token < tokens.size(); token++) {
      TokenKind kind = tokens.kind(token);
      if (kind == TokenKind.BLOB
          || (kind == TokenKind.NUMBER && !isExact(tokens, token, mayBeNegated))) {
        return false;
      }
    }
    return true;
  }

  /** Plain decimals of up to 15 digits differ in 16 digits if they differ at all. */
  private static boolean isExact(Tokens tokens, int number, boolean mayBeNegated) {
    int digits = 0;
    boolean real = false;
    boolean zero = true;
    for (int i = tokens.start(number); i < tokens.end(number); i++) {
      char c = tokens.sql().charAt(i);
      if (c == '.') {
        real = true;
      } else if (Lexer.isDigit(c)) {
        digits++;
        zero &= c == '0';
      } else {
        return false;
      }
    }
    return digits <= EXACT_DIGITS && !(real && zero && mayBeNegated);
  }
}
