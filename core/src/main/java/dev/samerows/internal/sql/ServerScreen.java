package dev.samerows.internal.sql;

import dev.samerows.Engine;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import java.util.Set;

/**
 * Refuses the texts whose meaning on a server the tokens do not settle. A server cannot be asked
 * whether a statement only reads without running it, so only a plain query passes.
 */
final class ServerScreen {
  private static final Set<String> QUERY_WORDS =
      Set.of("select", "with", "values", "table", "from");

  private ServerScreen() {}

  static void check(Statement statement) throws QueryException {
    Tokens tokens = statement.tokens();
    int verb = statement.first();
    while (tokens.isSymbol(verb, '(')) {
      verb++;
    }
    if (!tokens.is(verb, TokenKind.WORD) || !QUERY_WORDS.contains(tokens.name(verb))) {
      throw rejected("only a read-only query may run");
    }
    for (int token = statement.first(); token < statement.end(); token++) {
      if (tokens.isWord(token, "into") && !isQualified(tokens, token)) {
        throw rejected("only a read-only query may run, not one with INTO");
      }
      if (statement.engine() == Engine.POSTGRESQL) {
        checkPostgres(tokens, token);
      } else if (tokens.is(token, TokenKind.UNCLOSED) && isExecutedComment(tokens.text(token))) {
        throw rejected("a comment that the server would run is not allowed");
      }
    }
    if (statement.engine() == Engine.OTHER) {
      checkEveryReading(statement.text());
    }
  }

  /** A dot that a space follows may be the end of a MySQL variable's name. */
  private static boolean isQualified(Tokens tokens, int name) {
    return tokens.isSymbol(name - 1, '.') && tokens.end(name - 1) == tokens.start(name);
  }

  private static boolean isExecutedComment(String text) {
    return text.startsWith("/*!") || text.startsWith("/*M!");
  }

  private static void checkPostgres(Tokens tokens, int token) throws QueryException {
    if (tokens.is(token, TokenKind.QUOTED_NAME)
        && tokens.isSymbol(token - 1, '&')
        && tokens.isWord(token - 2, "u")
        && tokens.start(token - 2) + 2 == tokens.start(token)) {
      throw rejected("a name with Unicode escapes is not allowed");
    }
    // The second would have escapes too, which the driver does not know.
    if (tokens.is(token, TokenKind.STRING)
        && Tokens.lower(tokens.sql().charAt(tokens.start(token))) == 'e'
        && token + 1 < tokens.size()
        && tokens.sql().charAt(tokens.start(token + 1)) == '\'') {
      throw rejected("an escape string may not go on in a second one");
    }
  }

  /**
   * An unknown server may end strings and comments elsewhere than the lexer did, so nothing that
   * looks like a second statement may follow a semicolon in either usual reading.
   */
  private static void checkEveryReading(String text) throws QueryException {
    for (Engine reading : new Engine[] {Engine.POSTGRESQL, Engine.MYSQL}) {
      Tokens tokens = Lexer.tokens(text, reading);
      for (int token = 0; token < tokens.size(); token++) {
        if (tokens.isSymbol(token, ';') && tokens.is(token + 1, TokenKind.WORD)) {
          throw rejected("only one statement may run, and some servers would read two");
        }
      }
    }
  }

  private static QueryException rejected(String message) {
    return new QueryException(Outcome.REJECTED, message);
  }
}
