package dev.samerows.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Engine;
import dev.samerows.Limits;
import dev.samerows.QueryException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '^',
      textBlock =
          """
          SQLITE ~ true  ~ SELECT a+1 FROM t;                ~ ; select A + 1 /* x */ from T -- y
          SQLITE ~ true  ~ SELECT * FROM (SELECT 1+2)        ~ SELECT * FROM (SELECT 1 + 2)
          SQLITE ~ false ~ SELECT "1+2" FROM (SELECT 1+2)    ~ SELECT "1+2" FROM (SELECT 1 + 2)
          SQLITE ~ false ~ SELECT t.'1+2' FROM (SELECT 1+2) t ~ SELECT t.'1+2' FROM (SELECT 1 + 2) t
          SQLITE ~ false ~ SELECT * FROM (SELECT 1+2) NATURAL JOIN (SELECT 1+2) ~ SELECT * FROM (SELECT 1+2) NATURAL JOIN (SELECT 1 +2)
          SQLITE ~ false ~ SELECT 'a'                        ~ SELECT 'A'
          SQLITE ~ false ~ SELECT "a"                        ~ SELECT "A"
          SQLITE ~ false ~ SELECT 1 <= 2                     ~ SELECT 1 < = 2
          SQLITE ~ false ~ SELECT x'00' FROM t               ~ SELECT x '00' FROM t
          SQLITE ~ false ~ SELECT 1e+1                       ~ SELECT 1e + 1
          SQLITE ~ false ~ SELECT 1a                         ~ SELECT 1 a
          SQLITE ~ false ~ SELECT 'a''b'                     ~ SELECT 'a' 'b'
          SQLITE ~ false ~ SELECT é FROM t                   ~ SELECT É FROM t
          DUCKDB ~ true  ~ SELECT a  + 1;                    ~ SELECT a /* x */ + 1
          DUCKDB ~ false ~ SELECT to_json({a: 1})            ~ SELECT to_json({A: 1})
          DUCKDB ~ false ~ SELECT 2 ** 3                     ~ SELECT 2 * * 3
          """)
  void mergesOnlyWhatMustBeEqual(Engine engine, boolean merged, String one, String other)
      throws QueryException {
    assertThat(key(one, engine).equals(key(other, engine))).isEqualTo(merged);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "random()",
        "\"RANDOM\" ()",
        "hex(randomblob(4))",
        "CURRENT_DATE",
        "date('NOW')",
        "date(\"now\")",
        "julianday()",
        "strftime('%Y')",
        "strftime(max('%Y', '%m'))"
      })
  void findsClockAndChanceInSqlite(String expression) {
    assertThat(isVolatile(expression, Engine.SQLITE)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "random",
        "now",
        "'not now'",
        "date(born)",
        "strftime('%Y', born)",
        "1 -- random()"
      })
  void leavesSteadySqlAlone(String expression) {
    assertThat(isVolatile(expression, Engine.SQLITE)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"now()", "uuid()", "current_timestamp", "* FROM t USING SAMPLE 5"})
  void findsClockAndChanceInDuckDb(String expression) {
    assertThat(isVolatile(expression, Engine.DUCKDB)).isTrue();
  }

  @Test
  void followsViewsThroughViews() {
    Map<String, String> views =
        Map.of(
            "A",
            "SELECT * FROM b",
            "b",
            "SELECT * FROM [C]",
            "c",
            "SELECT random()",
            "d",
            "SELECT 1");

    assertThat(Volatility.volatileNames(views, Engine.SQLITE)).containsOnly("a", "b", "c");
  }

  @Test
  void aTriggerIsOneStatementOfAScript() {
    String trigger =
        "CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; END;";
    String script = "-- c;\nSELECT ';';;" + trigger + " SELECT 2";

    assertThat(SqliteScript.split(script))
        .map(span -> script.substring(span.start(), span.end()))
        .containsExactly("SELECT ';';", trigger, "SELECT 2");
  }

  private static boolean isVolatile(String expression, Engine engine) {
    return new SqlText("SELECT " + expression, Limits.defaults()).isVolatile(engine, Set.of());
  }

  private static String key(String sql, Engine engine) throws QueryException {
    StringBuilder key = new StringBuilder();
    MergeKey.append(Statement.of(sql, engine, Limits.defaults()), key);
    return key.toString();
  }
}
