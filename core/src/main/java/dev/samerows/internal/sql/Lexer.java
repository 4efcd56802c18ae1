package dev.samerows.internal.sql;

import dev.samerows.Engine;

/** Splits SQL into tokens where the engine would. It takes linear time and never fails. */
public abstract class Lexer {
  final String sql;
  int at;

  Lexer(String sql) {
    this.sql = sql;
  }

  /** Returns the tokens of a text in an engine's dialect. */
  public static Tokens tokens(String sql, Engine engine) {
    return switch (engine) {
      case SQLITE -> new SqliteLexer(sql).readAll();
      case DUCKDB -> new DuckDbLexer(sql).readAll();
      case POSTGRESQL -> new PostgresLexer(sql).readAll();
      case MYSQL -> new MySqlLexer(sql, false).readAll();
      case OTHER -> {
        // Warehouses take a backslash for an escape, and standard SQL does not.
        Tokens escaped = new MySqlLexer(sql, true).readAll();
        yield escaped.is(escaped.size() - 1, TokenKind.UNCLOSED)
            ? new PostgresLexer(sql).readAll()
            : escaped;
      }
    };
  }

  final Tokens readAll() {
    Tokens tokens = new Tokens(sql);
    while (at < sql.length()) {
      if (!skipBlank()) {
        int start = at;
        TokenKind kind = token();
        tokens.add(kind, start, at);
      }
    }
    return tokens;
  }

  /** Moves past some white space or one comment, and returns whether there was any. */
  abstract boolean skipBlank();

  /** Moves past one token. */
  abstract TokenKind token();

  /** Returns the character so far ahead, or NUL past the end. */
  final char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }

  /** Moves past a quoted token in which the quote is escaped by doubling it. */
  final TokenKind quoted(char quote, TokenKind kind) {
    do {
      if (through(String.valueOf(quote), 1, kind) == TokenKind.UNCLOSED) {
        return TokenKind.UNCLOSED;
      }
    } while (peek(0) == quote);
    return kind;
  }

  /** Moves past a quoted token in which a backslash escapes too. */
  final TokenKind escaped(char quote, int openingLength, TokenKind kind) {
    at += openingLength;
    while (at < sql.length()) {
      if (peek(0) == '\\' || (peek(0) == quote && peek(1) == quote)) {
        at += 2;
      } else if (sql.charAt(at++) == quote) {
        return kind;
      }
    }
    at = sql.length();
    return TokenKind.UNCLOSED;
  }

  /** Moves past an opening of some length, and then past the next {@code closing}. */
  final TokenKind through(String closing, int openingLength, TokenKind kind) {
    int found = sql.indexOf(closing, at + openingLength);
    at = found < 0 ? sql.length() : found + closing.length();
    return found < 0 ? TokenKind.UNCLOSED : kind;
  }

  /** Moves past digits with a fraction and an exponent. */
  final void skipNumber() {
    skipDigits();
    if (peek(0) == '.') {
      at++;
      skipDigits();
    }
    boolean signed = peek(1) == '+' || peek(1) == '-';
    if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(signed ? 2 : 1))) {
      at += 2;
      skipDigits();
    }
  }

  private void skipDigits() {
    while (isDigit(peek(0)) || (peek(0) == '_' && isDigit(peek(1)))) {
      at++;
    }
  }

  final boolean atNumber() {
    return isDigit(peek(0)) || (peek(0) == '.' && isDigit(peek(1)));
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isWordStart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
  }

  static boolean isWordPart(char c) {
    return isWordStart(c) || isDigit(c) || c == '$';
  }

  static boolean isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }
}
