package dev.samerows.testing;

import dev.samerows.Engine;
import dev.samerows.EnginePath;
import dev.samerows.Environment;
import dev.samerows.Instance;
import dev.samerows.Limits;
import dev.samerows.judge.Judge;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** One engine on one path. The native ones exist from JDK 22. */
public record Setup(Engine engine, EnginePath path) {
  public static final String ALL = "dev.samerows.testing.Setup#all";
  public static final String SQLITE = "dev.samerows.testing.Setup#sqlite";
  public static final String DUCKDB = "dev.samerows.testing.Setup#duckdb";

  public static final String ENDLESS =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n";

  public static final String NO_PETS =
      "CREATE TABLE pet (id INTEGER, name VARCHAR, kind VARCHAR, mode VARCHAR)";
  public static final String ADD_PETS =
      "INSERT INTO pet VALUES (1, 'Ash', 'cat', 'a;b'), (2, 'Bo', 'dog', NULL), (3, 'Cy', 'cat', 'x')";

  public static List<Setup> all() {
    List<EnginePath> paths =
        Runtime.version().feature() >= 22
            ? List.of(EnginePath.NATIVE, EnginePath.JDBC)
            : List.of(EnginePath.JDBC);
    return paths.stream()
        .flatMap(
            path -> Stream.of(Engine.SQLITE, Engine.DUCKDB).map(engine -> new Setup(engine, path)))
        .toList();
  }

  public static List<Setup> sqlite() {
    return all().stream().filter(setup -> setup.engine == Engine.SQLITE).toList();
  }

  public static List<Setup> duckdb() {
    return all().stream().filter(setup -> setup.engine == Engine.DUCKDB).toList();
  }

  public static Instance create(Engine engine, Path file, String... statements) {
    String url = (engine == Engine.SQLITE ? "jdbc:sqlite:" : "jdbc:duckdb:") + file;
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    return Instance.of(file);
  }

  public Environment database(Path folder, String... statements) {
    return Environment.of(create(engine, folder.resolve("test.db"), statements));
  }

  public Environment pets(Path folder) {
    return database(folder, NO_PETS, ADD_PETS);
  }

  public Judge.Builder builder() {
    return Judge.builder(new SameList()).enginePath(path).threads(2);
  }

  public Judge judge() {
    return builder().build();
  }

  public Judge judge(Limits limits) {
    return builder().limits(limits).build();
  }
}
