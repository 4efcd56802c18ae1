package dev.samerows.internal.store;

import static dev.samerows.internal.store.StoreSamples.fileEnding;
import static dev.samerows.internal.store.StoreSamples.fill;
import static dev.samerows.internal.store.StoreSamples.hits;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamagedStoreTest {
  private static final int PAGES = 256;
  private static final int ANSWERS = 50;

  @RegisterExtension final Warnings warnings = new Warnings();
  @TempDir Path temp;
  private Path cache;
  private Path database;
  private Path head;
  private Path map;
  private int preamble;

  @BeforeEach
  void fillCache() throws IOException {
    cache = temp.resolve("cache");
    database = Files.writeString(temp.resolve("a.sqlite"), "content");
    try (GoldStore store = open()) {
      fill(store, database, 0, ANSWERS);
    }
    head = fileEnding(cache, ".head");
    map = fileEnding(cache, ".map");
    try (RandomAccessFile file = new RandomAccessFile(head.toFile(), "r")) {
      preamble = Head.read(file).preambleBytes();
    }
  }

  private GoldStore open() {
    return PersistentGoldStore.open(cache, null, PAGES);
  }

  @Test
  void noDamageToTheMapGivesAWrongAnswerOrASecondWarning() throws IOException {
    byte[] soundHead = Files.readAllBytes(head);
    byte[] soundMap = Files.readAllBytes(map);
    Random random = new Random(7);
    int warned = 0;
    for (int round = 0; round < 200; round++) {
      // In turn: the segment's header, its tables, and anywhere.
      int start = round % 3 == 2 ? 0 : preamble;
      int span = new int[] {32, 4096, soundMap.length}[round % 3];
      byte[] damaged = soundMap.clone();
      for (int spots = 1 + random.nextInt(8); spots > 0; spots--) {
        int at = start + random.nextInt(span);
        int end = Math.min(damaged.length, at + (random.nextInt(4) == 0 ? 3000 : 1));
        int kind = random.nextInt(3);
        for (int index = at; index < end; index++) {
          damaged[index] = (byte) (kind == 2 ? random.nextInt() : -kind);
        }
      }
      Files.write(head, soundHead);
      Files.write(map, damaged);
      try (GoldStore store = open()) {
        hits(store, database, 0, ANSWERS);
        fill(store, database, 0, ANSWERS + 10);
        hits(store, database, 0, ANSWERS + 10);
      }
      int count = warnings.take().size();
      assertThat(count).isLessThanOrEqualTo(1);
      warned += count;
    }
    assertThat(warned).isGreaterThan(50);
  }

  @Test
  void aDamagedEntryIsReplaced() throws IOException {
    byte[] bytes = Files.readAllBytes(map);
    int last = bytes.length - 1;
    while (bytes[last] == 0) {
      last--;
    }
    bytes[last] ^= 1;
    Files.write(map, bytes);
    try (GoldStore store = open()) {
      assertThat(hits(store, database, 0, ANSWERS)).isEqualTo(ANSWERS - 1);
      fill(store, database, 0, ANSWERS);
      assertThat(hits(store, database, 0, ANSWERS)).isEqualTo(ANSWERS);
    }
    assertThat(warnings.take()).singleElement().asString().contains("damaged entries");
  }

  @Test
  void aLockLeftInTheMapLosesNothing() throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(map.toFile(), "rw")) {
      file.seek(preamble);
      file.write(new byte[] {0, 0, 0, (byte) 0x80});
    }
    try (GoldStore store = open()) {
      assertThat(hits(store, database, 0, ANSWERS)).isEqualTo(ANSWERS);
    }
    assertThat(warnings.take()).singleElement().asString().contains("repaired");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, 5000, 40_000})
  void aTruncatedMapIsReplaced(int length) throws IOException {
    truncate(map, length);
    assertStartsAgain();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, 40})
  void aTruncatedHeadIsReplaced(int length) throws IOException {
    truncate(head, length);
    assertStartsAgain();
  }

  @Test
  void aFlippedBitInTheKeyIsNoticed() throws IOException {
    byte[] bytes = Files.readAllBytes(head);
    bytes[25] ^= 1;
    Files.write(head, bytes);
    assertStartsAgain();
  }

  @Test
  void aMissingMapIsReplaced() throws IOException {
    Files.delete(map);
    assertStartsAgain();
  }

  @Test
  void aHashTableWithNoFreeSlotIsReplacedByTheNextRun() throws IOException {
    byte[] bytes = Files.readAllBytes(map);
    Arrays.fill(bytes, preamble + 32, bytes.length, (byte) -1);
    Files.write(map, bytes);
    assertUnused("damaged");
    assertStartsAgain();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void survivesTruncationWhileInUse() throws IOException {
    try (GoldStore store = open()) {
      truncate(map, 100);
      fill(store, database, 0, ANSWERS);
      assertThat(hits(store, database, 0, ANSWERS)).isZero();
    }
    assertThat(warnings.take()).hasSize(1);
    assertStartsAgain();
  }

  @Test
  void foreignFilesAreLeftAlone() throws IOException {
    Path notes = Files.writeString(cache.resolve("notes.map"), "mine");
    Path newer = Files.writeString(cache.resolve("samerows-golds-v2-0123456789abcdef.map"), "v2");
    truncate(map, 0);
    open().close();
    assertThat(warnings.take()).hasSize(1);
    Files.writeString(head, "somebody else's file");
    assertUnused("foreign");
    assertThat(head).hasContent("somebody else's file");
    assertThat(notes).hasContent("mine");
    assertThat(newer).hasContent("v2");
  }

  @Test
  void aFolderThatCannotBeMadeCostsOneWarning() {
    cache = database.resolve("below-a-file");
    assertUnused(cache.toString());
    cache = database;
    assertUnused(cache.toString());
    assertThat(database).hasContent("content");
  }

  private void assertUnused(String reason) {
    try (GoldStore store = open()) {
      fill(store, database, 0, ANSWERS);
      assertThat(hits(store, database, 0, ANSWERS)).isZero();
    }
    assertThat(warnings.take()).singleElement().asString().contains("is not used", reason);
  }

  private void assertStartsAgain() throws IOException {
    try (GoldStore store = open()) {
      assertThat(hits(store, database, 0, ANSWERS)).isZero();
      fill(store, database, 0, ANSWERS);
    }
    try (GoldStore store = open()) {
      assertThat(hits(store, database, 0, ANSWERS)).isEqualTo(ANSWERS);
    }
    assertThat(warnings.take()).singleElement().asString().contains("starts empty");
    assertThat(fileEnding(cache, ".map")).isNotEqualTo(map);
  }

  private static void truncate(Path path, int length) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.setLength(length);
    }
  }
}
