package dev.samerows.internal.sql;

/** PostgreSQL's tokens: DuckDB's, without its backticks, question marks and Unicode spaces. */
final class PostgresLexer extends DuckDbLexer {
  PostgresLexer(String sql) {
    super(sql);
  }

  @Override
  TokenKind token() {
    if (peek(0) == '`' || peek(0) == '?') {
      at++;
      return TokenKind.SYMBOL;
    }
    return super.token();
  }

  @Override
  boolean isUnicodeSpace(char c) {
    return false;
  }
}
