package dev.samerows.evaluation.internal.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A tiny database for the evaluators' tests. */
public final class Shop {
  public static final String ENDLESS =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n";

  private Shop() {}

  /** Writes the table item(id, name, price) with rows given as for VALUES. */
  public static void create(Path file, String rows) throws IOException, SQLException {
    Files.createDirectories(file.getParent());
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA synchronous = OFF");
      statement.execute("CREATE TABLE item(id INTEGER PRIMARY KEY, name TEXT, price INTEGER)");
      statement.execute("INSERT INTO item VALUES " + rows);
    }
  }
}
