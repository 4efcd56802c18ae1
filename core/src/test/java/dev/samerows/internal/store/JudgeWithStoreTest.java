package dev.samerows.internal.store;

import static dev.samerows.Outcome.MATCH;
import static dev.samerows.Outcome.MISMATCH;
import static dev.samerows.internal.store.StoreSamples.fileEnding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Environment;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The persistent cache as a user of the judge meets it. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JudgeWithStoreTest {
  @RegisterExtension final Warnings warnings = new Warnings();
  @TempDir Path temp;
  private Path cache;
  private Path database;

  /** Judges 20 golds, and then rewrites their neighbours in the map until it is killed. */
  static final class Victim {
    public static void main(String[] arguments) throws IOException {
      Path cache = Path.of(arguments[0]);
      try (Judge judge = judge(cache)) {
        assertRightVerdicts(judge, Path.of(arguments[1]), 20);
        CacheFolder.acquire(cache).use(Victim::writeForEver, System.out::println);
      }
    }

    // Nothing else happens in this loop, so the kill lands inside Chronicle.
    private static Void writeForEver(PageMap map) {
      ByteBuffer key = ByteBuffer.allocate(PageMap.KEY_BYTES);
      byte[] page = new byte[PageMap.PAGE_BYTES];
      for (long count = 0; ; count++) {
        map.put(key.putLong(0, count % 500_000).array(), page);
        if (count == 1000) {
          System.out.println("writing");
        }
      }
    }
  }

  @BeforeEach
  void makeDatabase() throws SQLException {
    cache = temp.resolve("cache");
    database = database("a.sqlite", 1);
  }

  private Path database(String name, int value) throws SQLException {
    Path file = temp.resolve(name);
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t AS SELECT " + value + " AS a UNION ALL SELECT 5");
    }
    return file;
  }

  private static Judge judge(Path cache) {
    return Judge.builder(gold -> new SameList(gold.hashes())).cacheDirectory(cache).build();
  }

  private static void assertRightVerdicts(Judge judge, Path database, int golds) {
    for (int number = 0; number < golds; number++) {
      List<String> candidates =
          List.of("SELECT " + number + " + a FROM t", "SELECT a + 1 + " + number + " FROM t");
      assertThat(
              judge.compare(
                  Environment.open(database), "SELECT a + " + number + " FROM t", candidates))
          .extracting(Verdict::outcome)
          .containsExactly(MATCH, MISMATCH);
    }
  }

  private long hitsOfNextRun(int golds) {
    try (Judge judge = judge(cache)) {
      assertRightVerdicts(judge, database, golds);
      return judge.counters().persistentCacheHits();
    }
  }

  @Test
  void theNextRunHitsAndADamagedCacheCostsOneWarning() throws IOException {
    assertThat(hitsOfNextRun(10)).isZero();
    assertThat(hitsOfNextRun(15)).isEqualTo(10);
    assertThat(warnings.take()).isEmpty();
    try (RandomAccessFile map = new RandomAccessFile(fileEnding(cache, ".map").toFile(), "rw")) {
      map.setLength(map.length() / 2);
    }
    assertThat(hitsOfNextRun(10)).isZero();
    assertThat(hitsOfNextRun(10)).isEqualTo(10);
    assertThat(warnings.take()).hasSize(1);
  }

  @Test
  void noticesADatabaseOfTheSameSizeAndTimeWithOtherRows() throws IOException, SQLException {
    assertThat(outcomeOfNextRun("SELECT min(a) FROM t", "SELECT 1")).isEqualTo(MATCH);
    Path other = database("b.sqlite", 2);
    Files.setLastModifiedTime(other, Files.getLastModifiedTime(database));
    Files.move(other, database, StandardCopyOption.REPLACE_EXISTING);
    assertThat(outcomeOfNextRun("SELECT min(a) FROM t", "SELECT 1")).isEqualTo(MISMATCH);
  }

  @Test
  void keepsNeitherARandomGoldNorACandidate() {
    for (int run = 0; run < 2; run++) {
      try (Judge judge = judge(cache)) {
        Environment environment = Environment.open(database);
        judge.compare(environment, "SELECT random()", "SELECT " + run);
        judge.compare(environment, "SELECT " + (7 + run), "SELECT 8");
        assertThat(judge.counters().persistentCacheHits()).isZero();
      }
    }
  }

  private Outcome outcomeOfNextRun(String gold, String candidate) {
    try (Judge judge = judge(cache)) {
      return judge.compare(Environment.open(database), gold, candidate).outcome();
    }
  }

  @Test
  void verdictsAreRightAfterAProcessIsKilledInTheMiddleOfWrites() throws IOException {
    try (ChildJvm victim = ChildJvm.start(Victim.class, cache, database)) {
      String line;
      do {
        line = victim.readLine();
      } while (line != null && !line.equals("writing"));
      assertThat(line).isNotNull();
    }
    assertThat(hitsOfNextRun(30)).isEqualTo(20);
    assertThat(hitsOfNextRun(30)).isEqualTo(30);
    assertThat(warnings.take()).hasSizeLessThanOrEqualTo(1);
  }
}
