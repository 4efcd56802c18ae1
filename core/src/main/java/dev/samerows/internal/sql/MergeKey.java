package dev.samerows.internal.sql;

import dev.samerows.Engine;

/** Builds a key that two statements share only if they must give the same result. */
public final class MergeKey {
  // No statement holds a NUL, so tokens cannot run together.
  private static final char SEPARATOR = '\0';

  private MergeKey() {}

  /** Appends a statement's key. */
  public static void append(Statement statement, StringBuilder key) {
    if (statement.engine() == Engine.DUCKDB) {
      appendSpelling(statement, key);
    } else if (statement.engine().isServer() || spacingMayNameAColumn(statement)) {
      key.append(statement.text());
    } else {
      appendTokens(statement, key);
    }
    key.append(SEPARATOR).append(SEPARATOR);
  }

  private static void appendTokens(Statement statement, StringBuilder key) {
    Tokens tokens = statement.tokens();
    String sql = tokens.sql();
    for (int token = statement.first(); token < statement.end(); token++) {
      if (tokens.kind(token) == TokenKind.WORD) {
        for (int i = tokens.start(token), end = tokens.end(token); i < end; i++) {
          key.append(Tokens.lower(sql.charAt(i)));
        }
      } else {
        key.append(sql, tokens.start(token), tokens.end(token));
      }
      key.append(SEPARATOR);
    }
  }

  /**
   * DuckDB turns names into values, as in UNPIVOT, so case counts. So does touching, which makes
   * operators, and a line break between two strings, which joins them.
   */
  private static void appendSpelling(Statement statement, StringBuilder key) {
    Tokens tokens = statement.tokens();
    for (int token = statement.first(); token < statement.end(); token++) {
      if (token > statement.first() && tokens.end(token - 1) < tokens.start(token)) {
        if (tokens.is(token - 1, TokenKind.STRING) && tokens.is(token, TokenKind.STRING)) {
          key.append(tokens.sql(), tokens.end(token - 1), tokens.start(token));
        }
        key.append(SEPARATOR);
      }
      key.append(tokens.sql(), tokens.start(token), tokens.end(token));
    }
  }

  /**
   * SQLite names a subquery's column by the text of its expression, as in {@code SELECT "1+2" FROM
   * (SELECT 1+2)}. Only a quoted name, a string in the place of one, or NATURAL can refer to it.
   */
  private static boolean spacingMayNameAColumn(Statement statement) {
    Tokens tokens = statement.tokens();
    boolean subquery = false;
    boolean reference = false;
    boolean using = false;
    for (int token = statement.first(); token < statement.end(); token++) {
      using |= tokens.isWord(token, "using");
      subquery |=
          tokens.isSymbol(token - 1, '(')
              && (tokens.isWord(token, "select") || tokens.isWord(token, "with"));
      reference |=
          tokens.is(token, TokenKind.QUOTED_NAME)
              || tokens.isWord(token, "natural")
              || (tokens.is(token, TokenKind.STRING) && (using || tokens.isSymbol(token - 1, '.')));
    }
    return subquery && reference;
  }
}
