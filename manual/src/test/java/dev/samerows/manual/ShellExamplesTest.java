package dev.samerows.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.manual.Page.Block;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each page's commands in order, and holds them to the output that the page shows. */
@Timeout(600)
class ShellExamplesTest {
  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.samerows.manual.Page#all")
  void commandsWork(Page page) throws Exception {
    Workspace.reset();
    try (Shell shell = new Shell(page)) {
      String printed = null;
      for (Block block : page.blocks()) {
        // Any other label would hide an example from these tests.
        assertThat(block.language())
            .as(block.place())
            .isIn("java", "sh", "python", "text", "json", "xml", "yaml", "sql");
        if (printed != null && block.followsBlock()) {
          checkOutput(block, printed);
        }
        printed = block.language().equals("sh") ? run(shell, block) : null;
      }
    }
  }

  @Test
  void shownPairsAreJudged() throws Exception {
    Workspace.reset();
    for (String name : List.of("README.md", "docs/command-line.md")) {
      Page page = Page.read(Sources.ROOT.resolve(name));
      Files.writeString(Path.of("shown.jsonl"), page.blocks("json").get(0).text());
      try (Shell shell = new Shell(page)) {
        ShellLine judge =
            ShellLine.parse("samerows judge shown.jsonl --databases databases").get(0);
        assertThat(shell.run(judge).orElseThrow())
            .as(name)
            .contains("\"match\"")
            .doesNotContain("gold_failed");
      }
    }
  }

  private static void checkOutput(Block shown, String printed) {
    if (shown.language().equals("json")) {
      assertThat(printed).as(shown.place()).containsIgnoringWhitespaces(shown.text());
    } else if (shown.language().equals("text")) {
      List<String> lines = shown.text().lines().filter(line -> !line.equals("...")).toList();
      assertThat(printed.lines()).as(shown.place()).containsSubsequence(lines);
    }
  }

  /** Returns what the block printed, or null if none of its lines was run. */
  private static String run(Shell shell, Block block) {
    List<String> printed = new ArrayList<>();
    for (ShellLine line : ShellLine.parse(block.text())) {
      try {
        shell.run(line).ifPresent(printed::add);
      } catch (Exception | AssertionError e) {
        throw new AssertionError(block.place() + ": " + line + "\n" + e.getMessage(), e);
      }
    }
    return printed.isEmpty() ? null : String.join("", printed);
  }
}
