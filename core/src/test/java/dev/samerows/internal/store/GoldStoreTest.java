package dev.samerows.internal.store;

import static dev.samerows.internal.store.StoreSamples.answer;
import static dev.samerows.internal.store.StoreSamples.content;
import static dev.samerows.internal.store.StoreSamples.fileEnding;
import static dev.samerows.internal.store.StoreSamples.fill;
import static dev.samerows.internal.store.StoreSamples.hits;
import static dev.samerows.internal.store.StoreSamples.question;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samerows.internal.store.GoldStore.Question;
import dev.samerows.rows.HashKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class GoldStoreTest {
  private static final int PAGES = 4096;

  @RegisterExtension final Warnings warnings = new Warnings();
  @TempDir Path temp;
  private Path cache;
  private Path database;

  @BeforeEach
  void makeDatabase() throws IOException {
    cache = temp.resolve("new/cache");
    database = Files.writeString(temp.resolve("a.sqlite"), "content one");
  }

  private GoldStore open() {
    return PersistentGoldStore.open(cache, null, PAGES);
  }

  @Test
  void keepsAnswersAndItsKeyAcrossRestarts() {
    HashKey key;
    try (GoldStore store = open()) {
      key = store.key();
      assertThat(hits(store, database, 0, 100)).isZero();
      fill(store, database, 0, 100);
    }
    try (GoldStore store = open()) {
      assertThat(store.key()).isEqualTo(key);
      assertThat(hits(store, database, 0, 200)).isEqualTo(100);
    }
    try (GoldStore other = PersistentGoldStore.open(temp.resolve("other"), null, PAGES)) {
      assertThat(other.key()).isNotEqualTo(key);
    }
    assertThat(warnings.take()).isEmpty();
  }

  @Test
  void everyPartOfAQuestionCountsButNotTheFileName() throws IOException {
    Path copy = Files.copy(database, temp.resolve("copy.sqlite"));
    Path other = Files.writeString(temp.resolve("b.sqlite"), "content two");
    try (GoldStore store = open()) {
      store.put(new Question(database, 1, "ab", "c?"), answer(3));
      assertThat(store.get(new Question(copy, 2, "ab", "c?"))).isNotNull();
      assertThat(store.get(new Question(other, 1, "ab", "c?"))).isNull();
      assertThat(store.get(new Question(database, 1, "ax", "c?"))).isNull();
      assertThat(store.get(new Question(database, 1, "a", "bc?"))).isNull();
      assertThat(store.get(new Question(database, 1, "ab", "c" + (char) 0xd800))).isNull();
      assertThat(store.get(new Question(temp.resolve("missing"), 1, "ab", "c?"))).isNull();
      for (String log : List.of("copy.sqlite-wal", "copy.sqlite.wal")) {
        Files.writeString(temp.resolve(log), "a committed change");
        assertThat(store.get(new Question(copy, log, "ab", "c?"))).isNull();
        Files.writeString(temp.resolve(log), "");
        assertThat(store.get(new Question(copy, log + 2, "ab", "c?"))).isNotNull();
      }
    }
    assertThat(warnings.take()).isEmpty();
  }

  @Test
  void entriesUnderOtherKeysAreNotReturned() {
    HashKey key = HashKey.of(1, 2);
    try (GoldStore own = open();
        GoldStore first = PersistentGoldStore.open(cache, key, PAGES);
        GoldStore same = PersistentGoldStore.open(cache, key, PAGES);
        GoldStore other = PersistentGoldStore.open(cache, HashKey.of(1, 3), PAGES)) {
      fill(first, database, 0, 10);
      assertThat(first.key()).isEqualTo(key);
      assertThat(hits(same, database, 0, 10)).isEqualTo(10);
      assertThat(hits(own, database, 0, 10)).isZero();
      assertThat(hits(other, database, 0, 10)).isZero();
    }
  }

  @Test
  void dropsAnAnswerIfTheDatabaseChangedWhileItWasComputed() throws IOException {
    try (GoldStore store = open()) {
      assertThat(hits(store, database, 0, 1)).isZero();
      Files.writeString(database, "longer content");
      fill(store, database, 0, 1);
    }
    for (String content : List.of("longer content", "content one")) {
      Files.writeString(database, content);
      try (GoldStore store = open()) {
        assertThat(hits(store, database, 0, 1)).isZero();
      }
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsTheDigestOnlyOfASettledFileAndSeesAChangeThatHidesItsTime() throws Exception {
    CacheFolder folder = CacheFolder.acquire(cache);
    try {
      folder.load(PAGES, warning -> {});
      Entries entries = new Entries(folder, warning -> {});
      Clock later = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));
      Clock earlier = Clock.offset(Clock.systemUTC(), Duration.ofHours(-1));
      byte[] digest = new DatabaseDigests(entries, earlier).of(database, 1);
      assertThat(folder.<Long>use(PageMap::freePages, warning -> {})).isEqualTo(PAGES);
      assertThat(new DatabaseDigests(entries, later).of(database, 1)).isEqualTo(digest);
      assertThat(folder.<Long>use(PageMap::freePages, warning -> {})).isEqualTo(PAGES - 1);
      assertThat(new DatabaseDigests(entries, later).of(database, 1)).isEqualTo(digest);

      FileTime modified = Files.getLastModifiedTime(database);
      Object changed = Files.getAttribute(database, "unix:ctime");
      while (Files.getAttribute(database, "unix:ctime").equals(changed)) {
        Files.setLastModifiedTime(Files.writeString(database, "content two"), modified);
      }
      assertThat(new DatabaseDigests(entries, later).of(database, 1))
          .isNotNull()
          .isNotEqualTo(digest);
    } finally {
      folder.release();
    }
  }

  @Test
  void aFullCacheKeepsWhatItHasAndWarnsOnce() {
    try (GoldStore store = PersistentGoldStore.open(cache, null, 64)) {
      fill(store, database, 0, 200);
      assertThat(hits(store, database, 0, 30)).isEqualTo(30);
      assertThat(hits(store, database, 0, 200)).isLessThan(64);
    }
    assertThat(warnings.take()).singleElement().asString().contains("is full");
  }

  @Test
  void holdsTheLargestResultAndSkipsALargerOne() {
    int most = PersistentGoldStore.MAX_ROWS;
    try (GoldStore store = PersistentGoldStore.open(cache, null, 1 << 18)) {
      store.put(question(database, 1), answer(1, most));
      store.put(question(database, 2), answer(2, most + 1));
      assertThat(content(store.get(question(database, 1))).equals(content(answer(1, most))))
          .isTrue();
      assertThat(store.get(question(database, 2))).isNull();
    }
    assertThat(warnings.take()).isEmpty();
  }

  @Test
  void storesOfOneFolderShareItAcrossThreadsAndCloseOnTheirOwn() {
    try (GoldStore staying = open()) {
      IntStream.range(0, 8)
          .parallel()
          .forEach(
              part -> {
                try (GoldStore store = open()) {
                  fill(store, database, 50 * part, 50 * part + 50);
                }
              });
      GoldStore closed = open();
      closed.close();
      closed.close();
      assertThat(hits(closed, database, 0, 400)).isZero();
      assertThat(hits(staying, database, 0, 400)).isEqualTo(400);
    }
    assertThat(warnings.take()).isEmpty();
  }

  @Test
  void worksOnAnInterruptedThread() {
    Thread.currentThread().interrupt();
    try (GoldStore store = open()) {
      fill(store, database, 0, 10);
      assertThat(hits(store, database, 0, 10)).isEqualTo(10);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheOwnerCanReadItsFiles() throws IOException {
    open().close();
    for (String suffix : List.of(".head", ".map")) {
      assertThat(Files.getPosixFilePermissions(fileEnding(cache, suffix)))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Test
  void chroniclesUsageReportsAreNotOnTheClassPath() {
    assertThatThrownBy(() -> Class.forName("net.openhft.chronicle.analytics.Analytics"))
        .isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void theManualListsEveryFlag() throws IOException {
    assertThat(Files.readString(Path.of("../docs/cache.md"))).contains(ChronicleSetup.flags());
  }
}
