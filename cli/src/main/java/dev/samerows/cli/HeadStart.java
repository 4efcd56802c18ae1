package dev.samerows.cli;

import dev.samerows.EnginePath;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.util.Set;

/**
 * Links SQLite's functions and loads the judge's classes on another core, while the main thread
 * parses the arguments. Each takes about a fifth of a second in a cold JVM.
 */
final class HeadStart extends Thread {
  private static final Set<String> COMMANDS_THAT_JUDGE =
      Set.of("judge", "diff", "audit", "confusion", "bird", "spider", "spider2");

  private HeadStart() {
    super("samerows-head-start");
    setDaemon(true);
  }

  /** Starts it if the command will judge, and leaves the choice of the engine's path to us. */
  static void offer(String[] args) {
    for (String arg : args) {
      if (arg.startsWith("--engine")) {
        return;
      }
    }
    if (args.length > 0 && COMMANDS_THAT_JUDGE.contains(args[0])) {
      new HeadStart().start();
    }
  }

  @Override
  public void run() {
    try {
      Judge.builder(ResultComparators.set())
          .enginePath(EnginePath.NATIVE)
          .threads(1)
          .build()
          .close();
    } catch (IllegalStateException noNativePath) {
      // The command's own judge falls back to the driver, and says why.
    }
  }
}
