package dev.samerows.internal.sql;

/** SQLite's tokens, with its oddities. */
final class SqliteLexer extends Lexer {
  private static final char VERTICAL_TAB = 0x0b;
  private static final char BYTE_ORDER_MARK = 0xfeff;
  private static final String[] LONG_OPERATORS = {
    "->>", "->", "||", "<=", ">=", "<>", "!=", "==", "<<", ">>"
  };

  SqliteLexer(String sql) {
    super(sql);
  }

  @Override
  boolean skipBlank() {
    char c = peek(0);
    // A vertical tab continues white space but cannot start it.
    if (isSpace(c) && c != VERTICAL_TAB) {
      while (isSpace(peek(0))) {
        at++;
      }
    } else if (c == BYTE_ORDER_MARK) {
      at++;
    } else if (c == '-' && peek(1) == '-') {
      int lineEnd = sql.indexOf('\n', at);
      at = lineEnd < 0 ? sql.length() : lineEnd;
    } else if (c == '/' && peek(1) == '*' && at + 2 < sql.length()) {
      through("*/", 2, TokenKind.SYMBOL);
    } else {
      return false;
    }
    return true;
  }

  @Override
  TokenKind token() {
    char c = peek(0);
    if ((c == 'x' || c == 'X') && peek(1) == '\'') {
      return through("'", 2, TokenKind.BLOB);
    }
    if (isWordStart(c)) {
      skipWord();
      return TokenKind.WORD;
    }
    if (atNumber()) {
      skipNumber();
      skipWord();
      return TokenKind.NUMBER;
    }
    return switch (c) {
      case '\'' -> quoted(c, TokenKind.STRING);
      case '"', '`' -> quoted(c, TokenKind.QUOTED_NAME);
      case '[' -> through("]", 1, TokenKind.QUOTED_NAME);
      case '?' -> numberedParameter();
      case ':', '@', '$', '#' -> namedParameter();
      default -> operator(c);
    };
  }

  private void skipWord() {
    while (isWordPart(peek(0))) {
      at++;
    }
  }

  private TokenKind numberedParameter() {
    do {
      at++;
    } while (isDigit(peek(0)));
    return TokenKind.PARAMETER;
  }

  /** Follows Tcl's forms, {@code $a::b} and {@code $a(...)}, in which even a semicolon may hide. */
  private TokenKind namedParameter() {
    at++;
    boolean named = false;
    while (isWordPart(peek(0)) || (peek(0) == ':' && peek(1) == ':')) {
      named |= peek(0) != ':';
      at += peek(0) == ':' ? 2 : 1;
    }
    if (named && peek(0) == '(') {
      while (at < sql.length() && !isSpace(peek(0)) && peek(0) != ')') {
        at++;
      }
      at += peek(0) == ')' ? 1 : 0;
    }
    return named ? TokenKind.PARAMETER : TokenKind.SYMBOL;
  }

  private TokenKind operator(char first) {
    for (String operator : LONG_OPERATORS) {
      if (operator.charAt(0) == first && sql.startsWith(operator, at)) {
        at += operator.length();
        return TokenKind.SYMBOL;
      }
    }
    at++;
    return TokenKind.SYMBOL;
  }
}
