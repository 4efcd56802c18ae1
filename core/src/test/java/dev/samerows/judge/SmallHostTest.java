package dev.samerows.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.DatabaseException;
import dev.samerows.Engine;
import dev.samerows.Environment;
import dev.samerows.Group;
import dev.samerows.testing.SameList;
import dev.samerows.testing.Setup;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A host with few file descriptors and none of the optional dependencies. */
class SmallHostTest {
  private static final int DATABASES = 10_000;

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void judgesTenThousandFilesAndNamesWhatDuckDbNeeds(@TempDir Path folder) throws Exception {
    Path first =
        Setup.create(Engine.SQLITE, folder.resolve("0.db"), Setup.NO_PETS, Setup.ADD_PETS).file();
    for (int i = 1; i < DATABASES; i++) {
      Files.copy(first, folder.resolve(i + ".db"));
    }
    Setup.create(Engine.DUCKDB, folder.resolve("duck.duckdb"), Setup.NO_PETS, Setup.ADD_PETS);
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> !entry.contains("duckdb") && !entry.contains("openhft"))
            .collect(Collectors.joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

    Process host =
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -n 1024 && exec \"$@\"",
                "sh",
                java,
                "-cp",
                classPath,
                Host.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(host.getInputStream().readAllBytes(), UTF_8))
        .contains("accepted " + DATABASES, "needs the optional dependency org.duckdb:duckdb_jdbc");
    assertThat(host.waitFor()).isZero();
  }

  static final class Host {
    private Host() {}

    public static void main(String[] arguments) {
      Path folder = Path.of(arguments[0]);
      try (Judge judge = Judge.builder(new SameList()).build()) {
        Stream<Group> groups =
            IntStream.range(0, DATABASES)
                .mapToObj(i -> Environment.find(folder, Integer.toString(i)))
                .map(pets -> Group.of(pets, "SELECT count(*) FROM pet", List.of("SELECT 3")));
        System.out.println(
            "accepted "
                + judge.compareAll(groups).filter(verdicts -> verdicts.get(0).accepted()).count());
        judge.compare(Environment.find(folder, "duck"), "SELECT 1", "SELECT 1");
      } catch (DatabaseException e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
