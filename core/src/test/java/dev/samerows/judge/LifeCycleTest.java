package dev.samerows.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.samerows.Environment;
import dev.samerows.Limits;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.testing.SameList;
import dev.samerows.testing.Setup;
import dev.samerows.testing.Waiting;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The limit is an hour and one thread is never replaced, so a query that runs on hangs the test.
 */
@Timeout(120)
class LifeCycleTest {
  private final SameList comparator = new SameList();

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void cancellingStopsACandidateAndAGold(Setup setup) {
    Environment pets = setup.pets(folder);
    try (Judge judge = builder(setup).build()) {
      CompletableFuture<Verdict> candidate = judge.compareAsync(pets, "SELECT 1", Setup.ENDLESS);
      Waiting.until(() -> comparator.candidates.contains(Setup.ENDLESS));
      candidate.cancel(false);
      CompletableFuture<Verdict> gold = judge.compareAsync(pets, Setup.ENDLESS, "SELECT 1");
      Waiting.until(() -> comparator.golds.contains(Setup.ENDLESS));
      gold.cancel(false);

      assertThat(judge.compare(pets, "SELECT 1", "SELECT 2 - 1")).isEqualTo(Verdict.match());
    }
  }

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void interruptingACallerStopsItsQuery(Setup setup) {
    Environment pets = setup.pets(folder);
    Thread caller = Thread.currentThread();
    try (Judge judge = builder(setup).build()) {
      new Thread(
              () -> {
                Waiting.until(() -> !comparator.candidates.isEmpty());
                caller.interrupt();
              })
          .start();

      assertThatExceptionOfType(CancellationException.class)
          .isThrownBy(() -> judge.compare(pets, "SELECT 1", Setup.ENDLESS));
      assertThat(Thread.interrupted()).isTrue();
      assertThat(judge.compare(pets, "SELECT 1", "SELECT 2 - 1")).isEqualTo(Verdict.match());
    }
  }

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  @EnabledOnOs(OS.LINUX)
  void closingStopsQueriesAndLeavesNothing(Setup setup) throws IOException {
    Environment pets = setup.pets(folder);
    Environment script =
        Environment.open(Files.writeString(folder.resolve("s.sql"), "CREATE TABLE t (n)"));
    Set<Thread> before = ourThreads();
    Judge judge = builder(setup).build();
    judge.compare(script, "SELECT 1", "SELECT 2");
    Path scratch =
        openFiles()
            .filter(file -> file.toString().contains("/samerows-"))
            .findAny()
            .orElseThrow()
            .getParent();
    CompletableFuture<Verdict> running = judge.compareAsync(pets, "SELECT 1", Setup.ENDLESS);
    CompletableFuture<Verdict> queued = judge.compareAsync(pets, "SELECT 1", Setup.ENDLESS);
    Waiting.until(() -> comparator.candidates.contains(Setup.ENDLESS));

    judge.close();
    judge.close();

    assertThat(List.of(running, queued)).allMatch(CompletableFuture::isCancelled);
    Waiting.until(() -> before.containsAll(ourThreads()));
    assertThat(openFiles()).noneMatch(file -> file.startsWith(folder) || file.startsWith(scratch));
    assertThat(scratch).doesNotExist();
    assertThatIllegalStateException().isThrownBy(() -> judge.compare(pets, "SELECT 1", "SELECT 1"));
  }

  @Test
  void aFullQueueMakesTheCallerWait() throws InterruptedException {
    Setup setup = Setup.sqlite().get(0);
    Environment pets = setup.pets(folder);
    try (Judge judge = builder(setup).maxQueued(1).build()) {
      CompletableFuture<Verdict> first = judge.compareAsync(pets, "SELECT 1", Setup.ENDLESS);
      CompletableFuture<Verdict> second = new CompletableFuture<>();
      Thread caller =
          new Thread(() -> second.complete(judge.compare(pets, "SELECT 1", "SELECT 1")));
      caller.start();
      Waiting.until(() -> caller.getState() == Thread.State.WAITING);

      assertThat(second).isNotDone();
      assertThat(judge.counters().queuedCandidates()).isEqualTo(1);
      first.cancel(false);
      assertThat(second.join()).isEqualTo(Verdict.match());
      caller.join();
    }
  }

  @Test
  void aWorkerMaySubmitButNotWait() throws QueryException {
    Setup setup = Setup.sqlite().get(0);
    Environment pets = setup.pets(folder);
    try (Judge judge = builder(setup).maxQueued(1).build()) {
      assertThat(
              judge
                  .read(
                      pets.members().get(0),
                      "",
                      unused -> List.of(judge.compareAsync(pets, "SELECT 1", "SELECT 1")))
                  .get(0)
                  .join())
          .isEqualTo(Verdict.match());
      assertThatIllegalStateException()
          .isThrownBy(
              () ->
                  judge.read(
                      pets.members().get(0),
                      "",
                      unused -> judge.compare(pets, "SELECT 1", "SELECT 1")));
    }
  }

  private Judge.Builder builder(Setup setup) {
    return Judge.builder(comparator)
        .enginePath(setup.path())
        .threads(1)
        .maxStuckWorkers(0)
        .limits(Limits.defaults().withTimeout(Duration.ofHours(1)));
  }

  private static Set<Thread> ourThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("samerows-"))
        .collect(Collectors.toSet());
  }

  private static Stream<Path> openFiles() {
    return Stream.of(new File("/proc/self/fd").listFiles())
        .flatMap(
            descriptor -> {
              try {
                return Stream.of(Files.readSymbolicLink(descriptor.toPath()));
              } catch (IOException closed) {
                return Stream.empty();
              }
            })
        .filter(file -> !file.toString().endsWith(".jar"));
  }
}
