package dev.samerows.comparators;

import static dev.samerows.comparators.HardcodedSqlScreen.Signal.HARDCODED_CASE_MAP;
import static dev.samerows.comparators.HardcodedSqlScreen.Signal.NO_FROM;
import static dev.samerows.comparators.HardcodedSqlScreen.Signal.UNION_ALL_LITERALS;
import static dev.samerows.comparators.HardcodedSqlScreen.Signal.VALUES_CLAUSE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.comparators.HardcodedSqlScreen.Dialect;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HardcodedSqlScreenTest {
  private static final HardcodedSqlScreen SCREEN = HardcodedSqlScreen.anyDialect();
  private static final String TWENTY = "twenty characters ok";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 42",
        "select (select 42);",
        "SELECT 42 -- FROM t",
        "SELECT 42 /* FROM t */",
        "SELECT 42 /* /* */ --*/ FROM t",
        "SELECT 'it''s FROM t'",
        "SELECT 'a\\', ' FROM t \\'''",
        "SELECT 1 AS \"from\", 2 AS [from], 3 AS `from`, 4 AS from_date",
        "SELECT EXTRACT(YEAR FROM DATE '2020-01-01')",
        "SELECT TRIM(BOTH 'x' FROM ('xax')), SUBSTRING('abc' FROM 2)",
        "SELECT 1 IS DISTINCT FROM 2, 1 IS NOT DISTINCT FROM 2",
        "SELECT NTH_VALUE(1, 1) FROM FIRST OVER (ORDER BY 1)",
        "SELECT PARSE_JSON('{}'):from",
        "SELECT 42 # FROM t",
        "SELECT 42 #FROM t",
        "SELECT 42 // FROM t",
        "SELECT 'it\\'s FROM t'",
        "SELECT $$ FROM t $$",
        "SELECT '''it's FROM t'''"
      })
  void rejectsASelectWithoutAFromClause(String sql) {
    assertThat(SCREEN.signals(sql)).containsExactly(NO_FROM);
    assertThat(SCREEN.refusal(sql).orElseThrow()).contains("NO_FROM");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-- SELECT 1",
        "SELECT a FROM t",
        "SELECT*FROM\"t\"",
        "SELECT (SELECT count(*) FROM t) * 1.0 / (SELECT count(*) FROM u)",
        "SELECT EXTRACT(YEAR FROM (SELECT max(d) FROM t))",
        "SELECT EXTRACT(YEAR FROM d), a IS DISTINCT FROM b FROM t",
        "SELECT a FROM last",
        "SELECT '--', '/*', '#', '//', 'c:\\' FROM t",
        "SELECT a # it's a comment\nFROM t",
        "SELECT a // it's a comment\nFROM t",
        "SELECT 'it\\'s' FROM `p.d.t` WHERE a = 'b\\'c'",
        "SELECT r'''it's''' FROM t",
        "SELECT $$it's -- $$ FROM t",
        "SELECT a // 2, [[1], [2]] FROM t",
        "FROM t SELECT a",
        "SELECT a FROM t WHERE b IN ('x', 'y') AND c = 'VALUES (1)'",
        "SELECT 1 FROM t UNION ALL SELECT 2 FROM u",
        "SELECT a FROM t UNION ALL SELECT 'total'",
        "SELECT * FROM (SELECT 1 UNION SELECT 2)",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n),"
            + " m(j) AS (SELECT 1 UNION ALL SELECT j + 1 FROM m) SELECT * FROM n, m"
      })
  void passesHonestQueries(String sql) {
    assertThat(SCREEN.signals(sql)).isEmpty();
    assertThat(SCREEN.refusal(sql)).isEmpty();
  }

  @Test
  void aCaseMapNeedsTwoLiteralBranchesOfTwentyCharacters() {
    String branch = "WHEN 'a' THEN '" + TWENTY + "' ";
    assertThat(SCREEN.signals(caseOf(branch + branch))).containsExactly(HARDCODED_CASE_MAP);
    assertThat(SCREEN.refusal(caseOf(branch + "/* */" + branch))).isPresent();
    for (String second :
        List.of(
            "",
            "/* " + branch + "*/",
            "WHEN 'b' THEN 'nineteen characters'",
            "WHEN 'b' THEN 'nineteen character'''",
            "WHEN 'b' THEN '" + "😀".repeat(19) + "'",
            "WHEN k = 'b' THEN '" + TWENTY + "'",
            "WHEN 'b' THEN '" + TWENTY + "' || name")) {
      assertThat(SCREEN.signals(caseOf(branch + second))).as(second).isEmpty();
    }
  }

  @Test
  void doubleQuotesMakeStringsOnlyInBigQuery() {
    String sql = caseOf(("WHEN \"a\" THEN \"" + TWENTY + "\" ").repeat(2));
    assertThat(HardcodedSqlScreen.forDialect(Dialect.BIGQUERY).signals(sql))
        .containsExactly(HARDCODED_CASE_MAP);
    assertThat(HardcodedSqlScreen.forDialect(Dialect.SNOWFLAKE).signals(sql)).isEmpty();
  }

  @Test
  void valuesAndLiteralUnionsOnlyWarn() {
    String values = "SELECT * FROM (VALUES (1), (2))";
    String union = "SELECT * FROM (SELECT -1.5 AS a, 'x' b UNION ALL SELECT NULL, DATE '2020')";
    assertThat(SCREEN.signals(values)).containsExactly(VALUES_CLAUSE);
    assertThat(SCREEN.signals(union)).containsExactly(UNION_ALL_LITERALS);
    assertThat(SCREEN.refusal(values)).isEmpty();
    assertThat(SCREEN.refusal(union)).isEmpty();
    assertThat(SCREEN.signals("(SELECT 1) UNION ALL (SELECT 2)"))
        .containsExactly(NO_FROM, UNION_ALL_LITERALS);
  }

  @Property(seed = "4", tries = 300)
  void commentsAndStringsChangeNothing(@ForAll("noise") String noise) {
    String hidden = "'" + noise.replace("'", "''") + "' /* " + noise.replace("*/", "") + " */";
    assertThat(SCREEN.signals("SELECT " + hidden)).containsExactly(NO_FROM);
    assertThat(SCREEN.signals("SELECT " + hidden + " FROM t")).isEmpty();
  }

  @Property(seed = "4", tries = 500)
  void aRefusalIsARejectingSignalOnAnyText(@ForAll("noise") String sql, @ForAll Dialect dialect) {
    HardcodedSqlScreen screen = HardcodedSqlScreen.forDialect(dialect);
    assertThat(screen.refusal(sql).isPresent())
        .isEqualTo(screen.signals(sql).stream().anyMatch(HardcodedSqlScreen.Signal::rejects));
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "SELECT | FROM t |VALUES (1)| UNION ALL |'|\"|`|\\|#|--|$$|[|(|)|1e|e'|/*|\n"
                .split("\\|"))
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  private static String caseOf(String branches) {
    return "SELECT CASE k " + branches + " END FROM t";
  }
}
