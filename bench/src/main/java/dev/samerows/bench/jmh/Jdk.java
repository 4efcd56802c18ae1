package dev.samerows.bench.jmh;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An installed JDK. Immutable and thread-safe.
 *
 * @param java its launcher
 * @param feature its version, such as 17
 */
public record Jdk(Path java, int feature) {
  private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d+)");

  /** Prints the launcher of the newest JDK, for {@code bench/run}. */
  public static void main(String[] arguments) {
    System.out.println(installed().get(0).java());
  }

  /** Returns the running JDK and those in the usual places, newest first. */
  static List<Jdk> installed() {
    Path running = Path.of(System.getProperty("java.home"));
    String user = System.getProperty("user.home");
    List<Path> homes = new ArrayList<>(List.of(running));
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.startsWith("JAVA_HOME")) {
                homes.add(Path.of(value));
              }
            });
    for (String folder :
        List.of(
            String.valueOf(running.getParent()),
            "/usr/lib/jvm",
            "/usr/java",
            "/opt",
            "/Library/Java/JavaVirtualMachines",
            user + "/.sdkman/candidates/java",
            user + "/.jdks")) {
      File[] children = new File(folder).listFiles();
      for (File child : children == null ? new File[0] : children) {
        homes.add(child.toPath());
        homes.add(child.toPath().resolve("Contents/Home"));
      }
    }
    return among(homes);
  }

  static List<Jdk> among(List<Path> homes) {
    return homes.stream()
        .flatMap(home -> at(home).stream())
        .sorted(Comparator.comparingInt(Jdk::feature).reversed())
        .toList();
  }

  private static Optional<Jdk> at(Path home) {
    try {
      Matcher version =
          VERSION.matcher(Files.readString(home.resolve("release"), StandardCharsets.ISO_8859_1));
      if (!version.find()) {
        return Optional.empty();
      }
      return Stream.of("bin/java", "bin/java.exe")
          .map(home::resolve)
          .filter(Files::isExecutable)
          .findFirst()
          .map(java -> new Jdk(java, Integer.parseInt(version.group(1))));
    } catch (IOException notAJdk) {
      return Optional.empty();
    }
  }
}
