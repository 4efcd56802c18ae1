package dev.samerows.internal.sql;

/**
 * MySQL's and MariaDB's tokens: strings in either quote have backslash escapes, {@code #} starts a
 * comment, and {@code --} does so only before a space. The common warehouses read text alike.
 */
final class MySqlLexer extends Lexer {
  private final boolean warehouse;

  MySqlLexer(String sql, boolean warehouse) {
    super(sql);
    this.warehouse = warehouse;
  }

  @Override
  boolean skipBlank() {
    char c = peek(0);
    if (isSpace(c)) {
      at++;
      return true;
    }
    boolean dashes = c == '-' && peek(1) == '-';
    boolean lineComment =
        warehouse
            ? dashes || (c == '#' && (at == 0 || sql.charAt(at - 1) == '\n'))
            : c == '#' || (dashes && (peek(2) <= ' ' || peek(2) == 0x7f));
    if (lineComment) {
      through("\n", 1, TokenKind.SYMBOL);
      return true;
    }
    int end = c == '/' && peek(1) == '*' && !atExecutedComment() ? sql.indexOf("*/", at + 2) : -1;
    at = end < 0 ? at : end + 2;
    return end >= 0;
  }

  /** The server runs what such a comment holds, so it is never blank. */
  private boolean atExecutedComment() {
    return !warehouse && (peek(2) == '!' || (peek(2) == 'M' && peek(3) == '!'));
  }

  @Override
  TokenKind token() {
    char c = peek(0);
    if (c == '/' && peek(1) == '*') {
      at = sql.length();
      return TokenKind.UNCLOSED;
    }
    if (warehouse && (sql.startsWith("$$", at) || sql.startsWith("\"\"\"", at))) {
      String quote = c == '$' ? "$$" : "\"\"\"";
      return through(quote, quote.length(), c == '$' ? TokenKind.STRING : TokenKind.QUOTED_NAME);
    }
    if (c == '\\' && peek(1) == 'N' && !warehouse) {
      // NULL, which a keyword may follow with no space.
      at += 2;
      return TokenKind.NUMBER;
    }
    if (isWordStart(c)) {
      while (isWordPart(peek(0))) {
        at++;
      }
      return TokenKind.WORD;
    }
    if (atNumber()) {
      skipNumber();
      return TokenKind.NUMBER;
    }
    return switch (c) {
      case '\'' -> escaped(c, 1, TokenKind.STRING);
      case '"' -> escaped(c, 1, warehouse ? TokenKind.QUOTED_NAME : TokenKind.STRING);
      case '`' -> quoted(c, TokenKind.QUOTED_NAME);
      default -> {
        at++;
        yield c == '?' && !warehouse ? TokenKind.PARAMETER : TokenKind.SYMBOL;
      }
    };
  }
}
