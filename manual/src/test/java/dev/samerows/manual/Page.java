package dev.samerows.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, divided into its fenced blocks and the prose around them. */
record Page(Path file, String prose, List<Block> blocks) {
  private static final Pattern FENCE = Pattern.compile("(?ms)^(`{3,})(\\w*)\n(.*?)^\\1$");

  /**
   * A fenced block.
   *
   * @param line the page's line that holds the opening fence
   * @param followsBlock whether no prose stands between it and the block before
   */
  record Block(String page, int line, String language, String text, boolean followsBlock) {
    String place() {
      return page + ":" + line;
    }
  }

  static List<Page> all() {
    try (Stream<Path> docs = Files.list(Sources.ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(Sources.ROOT.resolve("README.md")), docs.sorted())
          .filter(file -> file.toString().endsWith(".md"))
          .map(Page::read)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Page read(Path file) {
    String text = Sources.read(file);
    StringBuilder prose = new StringBuilder();
    List<Block> blocks = new ArrayList<>();
    int end = 0;
    for (Matcher fence = FENCE.matcher(text); fence.find(); end = fence.end()) {
      String before = text.substring(end, fence.start());
      prose.append(before);
      int line = (int) text.substring(0, fence.start()).lines().count() + 1;
      blocks.add(
          new Block(
              file.getFileName().toString(),
              line,
              fence.group(2),
              fence.group(3),
              before.isBlank()));
    }
    return new Page(file, prose + text.substring(end), blocks);
  }

  String name() {
    return file.getFileName().toString();
  }

  List<Block> blocks(String language) {
    return blocks.stream().filter(block -> block.language().equals(language)).toList();
  }

  /** Returns the first group of each match in the prose. */
  List<String> find(String regex) {
    return Pattern.compile(regex).matcher(prose).results().map(match -> match.group(1)).toList();
  }

  @Override
  public String toString() {
    return name();
  }
}
