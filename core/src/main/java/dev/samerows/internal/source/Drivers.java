package dev.samerows.internal.source;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the user's JDBC driver: on the class path, or in the jars that an environment variable
 * lists. A {@code .jdbc} file cannot name a jar, or a downloaded folder of databases could run
 * code.
 */
final class Drivers {
  private static final String VARIABLE = "SAMEROWS_DRIVERS";

  private static @Nullable List<Driver> listed;

  private Drivers() {}

  static Driver accepting(String url, String scheme) throws SQLException {
    List<Driver> drivers = new ArrayList<>(listed());
    DriverManager.drivers().forEach(drivers::add);
    for (Driver driver : drivers) {
      if (driver.acceptsURL(url)) {
        return driver;
      }
    }
    throw new SQLException(
        "no %s driver accepts the URL; put the driver's jar on the class path, or name it in %s"
            .formatted(scheme, VARIABLE));
  }

  private static synchronized List<Driver> listed() throws SQLException {
    if (listed == null) {
      try {
        ClassLoader loader = new URLClassLoader(jars(), Drivers.class.getClassLoader());
        listed =
            ServiceLoader.load(Driver.class, loader).stream()
                // The embedded engines' drivers load native code, and are never wanted here.
                .filter(driver -> !driver.type().getName().matches("org\\.(sqlite|duckdb)\\..*"))
                .map(ServiceLoader.Provider::get)
                .toList();
      } catch (IOException | ServiceConfigurationError | LinkageError e) {
        throw new SQLException(VARIABLE + ": " + e.getMessage(), e);
      }
    }
    return listed;
  }

  private static URL[] jars() throws IOException {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getenv().getOrDefault(VARIABLE, "").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      if (entry.isEmpty()) {
        continue;
      }
      if (!Files.exists(path)) {
        throw new IOException(entry + ": no such file or folder");
      }
      try (Stream<Path> files = Files.isDirectory(path) ? Files.list(path) : Stream.of(path)) {
        for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
          jars.add(jar.toUri().toURL());
        }
      }
    }
    return jars.toArray(URL[]::new);
  }
}
