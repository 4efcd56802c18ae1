package dev.samerows.internal.store;

import static dev.samerows.internal.store.StoreSamples.fileEnding;
import static dev.samerows.internal.store.StoreSamples.fill;
import static dev.samerows.internal.store.StoreSamples.hits;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoreProcessTest {
  private static final int PAGES = 1 << 14;

  @RegisterExtension final Warnings warnings = new Warnings();
  @TempDir Path temp;
  private Path cache;
  private Path database;

  @BeforeEach
  void makeDatabase() throws IOException {
    cache = temp.resolve("cache");
    database = Files.writeString(temp.resolve("a.sqlite"), "content");
  }

  /** Writes a range of answers, then prints the key and any thread that it has gained. */
  static final class Writer {
    public static void main(String[] arguments) {
      Set<Thread> before = Thread.getAllStackTraces().keySet();
      try (GoldStore store = PersistentGoldStore.open(Path.of(arguments[0]), null, PAGES)) {
        int from = Integer.parseInt(arguments[2]);
        fill(store, Path.of(arguments[1]), from, from + 1000);
        System.out.println(store.key().toHex());
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
      // The JDK's own reaper idles for a minute after Chronicle has asked ldconfig for libc.
      Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> !before.contains(thread))
          .filter(thread -> !thread.getName().startsWith("process reaper"))
          .forEach(System.out::println);
    }
  }

  /** Stops for ever in the middle of a write, with the folder locked. */
  static final class Stalled {
    public static void main(String[] arguments) throws IOException {
      ChronicleSetup.prepare();
      CacheFolder folder = CacheFolder.acquire(Path.of(arguments[0]));
      folder.load(PAGES, System.out::println);
      folder.use(
          map -> {
            map.put(new byte[PageMap.KEY_BYTES], new byte[PageMap.PAGE_BYTES]);
            System.out.println("locked");
            while (true) {
              LockSupport.park();
            }
          },
          System.out::println);
    }
  }

  @Test
  void processesThatCreateTheCacheTogetherShareItSilentlyAndLeaveNoThread() throws IOException {
    try (ChildJvm first = ChildJvm.start(Writer.class, cache, database, 0);
        ChildJvm second = ChildJvm.start(Writer.class, cache, database, 500);
        ChildJvm third = ChildJvm.start(Writer.class, cache, database, 1000)) {
      List<List<String>> outputs =
          List.of(first.remainingLines(), second.remainingLines(), third.remainingLines());
      try (GoldStore store = PersistentGoldStore.open(cache, null, PAGES)) {
        assertThat(outputs).containsOnly(List.of(store.key().toHex()));
        assertThat(hits(store, database, 0, 2000)).isEqualTo(2000);
      }
    }
    assertThat(fileEnding(cache, ".map")).exists();
  }

  @Test
  void aStalledProcessIsSkippedAndItsDeathFreesTheCache() throws IOException {
    try (GoldStore store = PersistentGoldStore.open(cache, null, PAGES)) {
      fill(store, database, 0, 1000);
      try (ChildJvm stalled = ChildJvm.start(Stalled.class, cache)) {
        assertThat(stalled.readLine()).isEqualTo("locked");
        assertThat(hits(store, database, 0, 1000)).isZero();
      }
      assertThat(hits(store, database, 0, 1000)).isEqualTo(1000);
    }
    assertThat(warnings.take()).singleElement().asString().contains("locked");
  }

  @Test
  void namesExactlyTheMissingFlags() throws IOException {
    List<String> flags = ChronicleSetup.flags();
    try (ChildJvm child =
        ChildJvm.start(
            flags.subList(2, flags.size()), entry -> true, Writer.class, cache, database, 0)) {
      assertThat(child.remainingLines())
          .singleElement()
          .asString()
          .endsWith("missing: " + flags.get(0) + " " + flags.get(1));
    }
    assertThat(cache).doesNotExist();
  }

  @Test
  void namesTheMissingDependency() throws IOException {
    try (ChildJvm child =
        ChildJvm.start(
            List.of(), entry -> !entry.contains("openhft"), Writer.class, cache, database, 0)) {
      assertThat(child.remainingLines())
          .singleElement()
          .asString()
          .contains("net.openhft:chronicle-map");
    }
  }
}
