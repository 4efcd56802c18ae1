package dev.samerows.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Environment;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.testing.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SandboxTest {
  private static final String GOLD = "SELECT count(*) FROM pet";

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void textWithoutAStatementIsNoSql(Setup setup) throws IOException {
    expect(setup, Outcome.NO_SQL, "", " \n\t", ";", " ; ; ", "-- SELECT 3", "/* SELECT 3 */ ;");
  }

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void onlyOneReadOnlyQueryRuns(Setup setup) throws IOException {
    Path out = folder.resolve("out");
    expect(
        setup,
        Outcome.REJECTED,
        "DELETE FROM pet",
        "/* */ dRoP TABLE pet",
        "CREATE TEMP VIEW pet AS SELECT 1",
        "WITH x AS (SELECT 1) DELETE FROM pet",
        "WITH x AS (SELECT 1) UPDATE pet SET id = 3 RETURNING id",
        "WITH x AS (SELECT 1) INSERT INTO pet (id) SELECT * FROM x",
        "WITH x AS (SELECT 1) REPLACE INTO pet (id) VALUES (1)",
        "WITH x AS (DELETE FROM pet RETURNING id) SELECT count(*) FROM x",
        "PRAGMA case_sensitive_like = ON",
        "SET default_order = 'DESC'",
        "BEGIN",
        "EXPLAIN SELECT 3",
        "ATTACH '" + out + "' AS other",
        "VACUUM INTO '" + out + "'",
        "COPY pet TO '" + out + "'",
        "backup to " + out,
        "LOAD httpfs",
        "SELECT 3; SELECT 3",
        "SELECT 3;;",
        "SELECT '--'; DROP TABLE pet",
        "SELECT 3 WHERE ? IS NULL",
        "SELECT 3 WHERE $x IS NULL",
        "SELECT 3\0; DROP TABLE pet",
        "SELECT length('a\ud800b')");
  }

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void harmlessSqlIsNeverRefused(Setup setup) throws IOException {
    expect(
        setup,
        Outcome.MATCH,
        "; SELECT 3; -- done; really",
        "-- it's a count; no more\nSELECT /* ; DROP */ count(*) FROM pet",
        "VALUES (3)",
        "SELECT max(id) AS \"delete\" FROM pet WHERE (replace(name, 'drop', 'update') <> 'a;b')",
        "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT max(i) FROM n",
        "SELECT count(*) FROM json_each('[1, 2, 3]')",
        "SELECT 3 FROM (SELECT 1 AS bytecode) a JOIN (SELECT 1 AS bytecode) b USING (bytecode)",
        "SELECT max(id) OVER other FROM pet WINDOW copy AS (), other AS (copy) LIMIT 1",
        "SELECT count(mode) + 1 FROM pet",
        "WITH mode(x) AS (SELECT 3), reverse(y) AS NOT MATERIALIZED (SELECT 1) SELECT x FROM mode",
        "WITH sqlite_stmt AS (SELECT 3 AS query, 1 AS glob) SELECT query FROM sqlite_stmt",
        "SELECT bytecode FROM (SELECT 3 AS bytecode, 1 AS pragma_x, 2 AS summary)",
        "SELECT count(*) FROM pet WHERE name NOT IN ('sqlite_stmt', 'load_extension(', 'read_csv(', '?', 'show')",
        "SELECT count(*) - 1 FROM pragma_table_info('pet')");
  }

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void whatTheEngineRefusesIsAnError(Setup setup) throws IOException {
    expect(
        setup,
        Outcome.ERROR,
        "SELEC 3",
        "I cannot answer this?",
        "SELECT 'open",
        "SELECT count(*) FROM nowhere",
        "SELECT abs(-9223372036854775807 - id) FROM pet");
  }

  @ParameterizedTest
  @MethodSource(Setup.SQLITE)
  void sqliteTellsNoGoldPathOrPointer(Setup setup) throws IOException {
    expect(
        setup,
        Outcome.REJECTED,
        "SELECT sql FROM sqlite_stmt",
        "SELECT sql FROM main.'SQLITE_stmt'",
        "SELECT 3 WHERE 1 IN [pragma_optimize]",
        "SELECT file FROM pet, `pragma_database_list`()",
        "SELECT bytecode FROM (SELECT 1 AS bytecode) WHERE EXISTS (SELECT 1 FROM pragma_database_list)",
        "WITH pragma_database_list AS (SELECT 1) SELECT * FROM main.pragma_database_list",
        "SELECT \"fts3_tokenizer\" /* */ ('simple')",
        "WITH sqlite_stmt$samerows$(sql) AS (SELECT 1) SELECT count(sql) FROM sqlite_stmt",
        "SELECT load_extension('x')");
  }

  @ParameterizedTest
  @MethodSource(Setup.SQLITE)
  void functionsThatOnlyTheDriverHasAreErrors(Setup setup) {
    try (Judge judge = setup.judge()) {
      assertThat(
              judge.compare(
                  setup.pets(folder),
                  "SELECT 1 WHERE 0",
                  List.of(
                      "SELECT reverse(name) FROM pet WHERE id > 9",
                      "SELECT [stdev] (id) AS s FROM pet",
                      "WITH unused AS (SELECT square(2)) SELECT 1 WHERE 0")))
          .map(Verdict::message)
          .containsExactly(
              Optional.of("no such function: reverse"),
              Optional.of("no such function: stdev"),
              Optional.empty());
    }
  }

  @ParameterizedTest
  @MethodSource(Setup.DUCKDB)
  void duckDbReadsNoFileAndTellsNoPath(Setup setup) throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.csv"), "n\n3\n");
    expect(
        setup,
        Outcome.REJECTED,
        "SELECT * FROM '" + secret + "'",
        "SELECT * FROM read_csv('" + secret + "')",
        "SELECT path FROM system.main.\"DuckDB_Databases\"()",
        "SELECT file FROM pragma_database_list",
        "SUMMARIZE pg_catalog.pg_settings",
        "SELECT current_setting('temp_directory')",
        "SELECT ('temp_directory').current_setting()",
        "FROM (SHOW temp_directory)",
        "FROM query('SELECT ' || '3')",
        "FROM histogram('pragma_' || 'database_list', file)",
        "PIVOT duckdb_settings() ON name USING max(value)",
        "FROM enable_logging()",
        "SELECT setseed(0.5)",
        "SELECT 3 /* /* */ */; SELECT 3");
  }

  @ParameterizedTest
  @MethodSource(Setup.DUCKDB)
  void duckDbsOwnSyntaxIsHarmless(Setup setup) throws IOException {
    expect(
        setup,
        Outcome.MATCH,
        "FROM pet SELECT count(*)",
        "(SELECT 3)",
        "SELECT length($a$;';$a$) /* /* ; */ ; */",
        "SELECT length(E'\\';x')",
        "SELECT cardinality(histogram(id)) FROM pet",
        "SELECT len(range(3)) * len(repeat([1], 1)) FROM range(1)",
        "SELECT length(lpad(min(name), 3, 'x')) FROM pet",
        "SELECT len(generate_series(DATE '2024-01-01', '2024-01-03', INTERVAL 1 DAY))",
        "SELECT len(generate_series('2024-01-01', TIMESTAMP '2024-01-03', INTERVAL 1 DAY))",
        "SELECT len(range(TIMESTAMP '2024-01-01', TIMESTAMP '2024-01-04', '1 day'))",
        "SELECT length(lpad('a', '3', 'x')) * len(range(1, 2)) * len(range(1, 3, 2))",
        "SELECT cat + dog FROM (PIVOT (SELECT kind FROM pet) ON kind USING count(*))",
        "SELECT count(*) - 1 FROM (DESCRIBE pet)",
        "SELECT count(*) - 1 FROM information_schema.columns");
  }

  @ParameterizedTest
  @MethodSource(Setup.DUCKDB)
  void duckDbTakesNoNameThatTheGuardCouldNotRead(Setup setup) throws IOException {
    expect(
        setup,
        Outcome.ERROR,
        "SELECT file FROM 'pragma_'\n'database_list'",
        "SELECT file FROM E'pragma_\\x64atabase_list'");
  }

  /** Judges on one connection, and checks that no file changed and a later query sees no trace. */
  private void expect(Setup setup, Outcome outcome, String... candidates) throws IOException {
    Environment pets = setup.pets(folder);
    Path file = pets.members().get(0).file();
    byte[] content = Files.readAllBytes(file);
    String[] files = folder.toFile().list();
    SoftAssertions each = new SoftAssertions();
    try (Judge judge = setup.builder().threads(1).avoidWork(false).build()) {
      for (String candidate : candidates) {
        Verdict verdict = judge.compare(pets, GOLD, candidate);
        each.assertThat(verdict.outcome()).as("%s gave %s", candidate, verdict).isEqualTo(outcome);
        each.assertThat(verdict.toString()).doesNotContain(folder.toString());
      }
      each.assertThat(judge.compare(pets, "SELECT 3", GOLD)).isEqualTo(Verdict.match());
    }
    each.assertAll();
    assertThat(file).hasBinaryContent(content);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(files);
  }
}
