package dev.samerows.internal.sql;

/**
 * DuckDB's tokens: comments nest, strings may be dollar-quoted or have escapes, and square brackets
 * are punctuation. Each character of an operator is a token of its own.
 */
class DuckDbLexer extends Lexer {
  DuckDbLexer(String sql) {
    super(sql);
  }

  @Override
  boolean skipBlank() {
    char c = peek(0);
    if (isSpace(c) || isUnicodeSpace(c)) {
      at++;
      return true;
    }
    if (c == '-' && peek(1) == '-') {
      while (at < sql.length() && peek(0) != '\n' && peek(0) != '\r') {
        at++;
      }
      return true;
    }
    return c == '/' && peek(1) == '*' && skipClosedComment();
  }

  private boolean skipClosedComment() {
    int depth = 0;
    for (int i = at; i < sql.length(); i++) {
      if (sql.startsWith("/*", i)) {
        depth++;
        i++;
      } else if (sql.startsWith("*/", i)) {
        i++;
        if (--depth == 0) {
          at = i + 1;
          return true;
        }
      }
    }
    return false;
  }

  @Override
  TokenKind token() {
    char c = peek(0);
    if (c == '/' && peek(1) == '*') {
      at = sql.length();
      return TokenKind.UNCLOSED;
    }
    if ((c == 'e' || c == 'E') && peek(1) == '\'') {
      return escaped('\'', 2, TokenKind.STRING);
    }
    if (isWordStart(c)) {
      while (isWordPart(peek(0)) && !isUnicodeSpace(peek(0))) {
        at++;
      }
      return TokenKind.WORD;
    }
    if (atNumber()) {
      skipNumber();
      return TokenKind.NUMBER;
    }
    return switch (c) {
      case '\'' -> quoted(c, TokenKind.STRING);
      case '"', '`' -> quoted(c, TokenKind.QUOTED_NAME);
      case '$' -> dollar();
      default -> {
        at++;
        yield c == '?' ? TokenKind.PARAMETER : TokenKind.SYMBOL;
      }
    };
  }

  private TokenKind dollar() {
    int length = 1;
    while (peek(length) != '$' && isWordPart(peek(length))) {
      length++;
    }
    if (peek(length) == '$' && !isDigit(peek(1))) {
      return through(sql.substring(at, at + length + 1), length + 1, TokenKind.STRING);
    }
    at += length;
    return TokenKind.PARAMETER;
  }

  /** Returns whether DuckDB replaces this character by a space before it parses. */
  boolean isUnicodeSpace(char c) {
    return c == 0xa0
        || (c >= 0x2000 && c <= 0x200f)
        || c == 0x202f
        || c == 0x205f
        || c == 0x2060
        || c == 0x3000
        || c == 0xfeff;
  }
}
