package dev.samerows.internal.store;

import static dev.samerows.Outcome.MATCH;
import static dev.samerows.Outcome.MISMATCH;
import static dev.samerows.internal.store.StoreSamples.hits;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Engine;
import dev.samerows.EnginePath;
import dev.samerows.Environment;
import dev.samerows.Verdict;
import dev.samerows.internal.store.GoldStore.Question;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a cache that the first release wrote, with a map of 1,024 pages. Users have such folders,
 * so the sample is never written again: a new version of the format gets a new one beside it.
 */
class StoredCacheTest {
  private static final Path SAMPLE = Path.of("src/test/resources/stored/v1/cache.zip");
  private static final String GOLD = "SELECT a, 2.5, 'caf\u00e9', x'00ff', NULL FROM t";

  @RegisterExtension final Warnings warnings = new Warnings();
  @TempDir Path cache;
  private Path database;

  @BeforeEach
  void unpack() throws IOException {
    try (FileSystem archive = FileSystems.newFileSystem(SAMPLE);
        Stream<Path> files = Files.list(archive.getPath(""))) {
      for (Path file : files.toList()) {
        Files.copy(file, cache.resolve(file.toString()));
      }
    }
    database = cache.resolve("a.sqlite");
  }

  @Test
  void holdsEveryAnswer() {
    try (GoldStore store = GoldStore.open(cache, null)) {
      assertThat(hits(store, database, 0, 30)).isEqualTo(30);
    }
    assertThat(warnings.take()).isEmpty();
  }

  @Test
  void aJudgeFindsItsGoldAndHashesCandidatesAlike() {
    try (GoldStore store = GoldStore.open(cache, null);
        Judge judge =
            Judge.builder(gold -> new SameList(gold.hashes()))
                .enginePath(EnginePath.JDBC)
                .cacheDirectory(cache)
                .build()) {
      // Another SQLite rightly misses, so the entry is filed under the one at hand too.
      store.put(
          onSqlite(judge.engineVersion(Engine.SQLITE).version()),
          Objects.requireNonNull(store.get(onSqlite("3.54.1"))));

      List<String> candidates = List.of(GOLD + " WHERE a < 9", GOLD.replace("2.5", "3.5"));
      assertThat(judge.compare(Environment.open(database), GOLD, candidates))
          .extracting(Verdict::outcome)
          .containsExactly(MATCH, MISMATCH);
      assertThat(judge.counters().persistentCacheHits()).isEqualTo(1);
    }
    assertThat(warnings.take()).isEmpty();
  }

  private Question onSqlite(String version) {
    String context =
        "SQLITE " + version + " native=false steps=false value=4194304 pattern=4096 rows=10000000";
    return new Question(database, "stamp", context, GOLD);
  }
}
