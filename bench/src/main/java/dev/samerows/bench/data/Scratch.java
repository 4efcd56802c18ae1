package dev.samerows.bench.data;

import dev.samerows.Engine;
import dev.samerows.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A temporary folder of generated databases, which closing deletes. Not thread-safe. */
public final class Scratch implements AutoCloseable {
  private final Path folder;

  /** Makes the folder. */
  public Scratch() throws IOException {
    folder = Files.createTempDirectory("samerows-bench");
  }

  /** Returns the path of a file in the folder. */
  public Path file(String name) {
    return folder.resolve(name);
  }

  /** Makes a database from statements. */
  public Instance database(Engine engine, String name, List<String> statements)
      throws SQLException {
    Path file = file(name + "." + engine.name().toLowerCase(Locale.ROOT));
    try (Connection connection = DriverManager.getConnection(Dialect.url(engine, file));
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
    return Instance.of(file);
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
