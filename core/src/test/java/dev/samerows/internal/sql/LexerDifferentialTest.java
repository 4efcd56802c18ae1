package dev.samerows.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Engine;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds the lexer to the engines' own view of where statements end, on seeded awkward text. */
class LexerDifferentialTest {
  private static final List<String> NOISE =
      List.of(
          ";", ";", ";", "'", "''", "\"", "`", "[", "]", "--", "/*", "*/", "*", "/", "-", "\n",
          "\r", "\\", " ", "a", "é", "$", "$$", "(", ")", "x", "\013", "\ufeff");
  private static final List<String> SQLITE_FORMS =
      List.of(
          ", '%s'",
          ", 1 AS \"a%s\"",
          ", 1 AS `a%s`",
          ", 1 AS [%s]",
          " --%s\n",
          " /*%s*/",
          ", $a(%s)",
          ", :a::b(%s)",
          ", x'00'%s",
          ", 1%s",
          "%s");
  private static final List<String> DUCKDB_FORMS =
      List.of(
          ", '%s'",
          ", E'%s'",
          ", 1 AS \"a%s\"",
          ", 1 AS `a%s`",
          " --%s\n",
          " /*%s*/",
          " /*/*%s*/;*/",
          ", $$%s$$",
          ", $t$%s$t$",
          ", ['%s']",
          ", 1 AS a%s",
          "; SELECT 1%s");

  @Test
  void findsTheEndOfSqlitesFirstStatement() throws SQLException {
    Random random = new Random(11);
    int compared = 0;
    try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      for (int i = 0; i < 20_000; i++) {
        String sql = text(random, SQLITE_FORMS) + ";";
        int ours = firstSemicolon(sql);
        int theirs = endOfFirstStatement(sqlite, sql);
        if (theirs >= 0) {
          compared++;
          assertThat(ours).as(sql).isEqualTo(theirs);
        } else if (ours >= 0) {
          assertThat(compiles(sqlite, sql)).as(sql).isFalse();
        }
      }
    }
    assertThat(compared).isGreaterThan(4000);
  }

  @Test
  void countsDuckDbsStatements() throws SQLException {
    Random random = new Random(12);
    int compared = 0;
    String count = "SELECT json_array_length(json_serialize_sql(?::VARCHAR), 'statements')";
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        PreparedStatement parse = duckdb.prepareStatement(count)) {
      for (int i = 0; i < 3000; i++) {
        String sql = text(random, DUCKDB_FORMS);
        parse.setString(1, sql);
        try (ResultSet result = parse.executeQuery()) {
          if (result.next() && result.getInt(1) > 0) {
            compared++;
            assertThat(statements(Lexer.tokens(sql, Engine.DUCKDB)))
                .as(sql)
                .isEqualTo(result.getInt(1));
          }
        }
      }
    }
    assertThat(compared).isGreaterThan(600);
  }

  private static String text(Random random, List<String> forms) {
    StringBuilder sql = new StringBuilder("SELECT 1");
    for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
      StringBuilder noise = new StringBuilder();
      random
          .ints(random.nextInt(5), 0, NOISE.size())
          .forEach(pick -> noise.append(NOISE.get(pick)));
      sql.append(forms.get(random.nextInt(forms.size())).replace("%s", noise));
    }
    return sql.toString();
  }

  private static int firstSemicolon(String sql) {
    Tokens tokens = Lexer.tokens(sql, Engine.SQLITE);
    for (int token = 0; token < tokens.size(); token++) {
      if (tokens.isSymbol(token, ';')) {
        return tokens.start(token);
      }
    }
    return -1;
  }

  private static int statements(Tokens tokens) {
    int count = 0;
    for (int token = 0; token < tokens.size(); token++) {
      count +=
          !tokens.isSymbol(token, ';') && (token == 0 || tokens.isSymbol(token - 1, ';')) ? 1 : 0;
    }
    return count;
  }

  /** SQLite stops reading at the end of a statement, so only there can rubbish follow unnoticed. */
  private static int endOfFirstStatement(Connection sqlite, String sql) {
    for (int at = sql.indexOf(';'); at >= 0; at = sql.indexOf(';', at + 1)) {
      if (compiles(sqlite, sql.substring(0, at + 1) + "\n*/ )))")) {
        return at;
      }
    }
    return -1;
  }

  private static boolean compiles(Connection sqlite, String sql) {
    try {
      sqlite.prepareStatement(sql).close();
      return true;
    } catch (SQLException e) {
      return false;
    }
  }
}
