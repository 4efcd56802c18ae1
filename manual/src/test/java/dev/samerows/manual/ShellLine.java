package dev.samerows.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One simple command of a shell script: a program and its arguments, without their quotes. */
record ShellLine(List<String> words) {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\\n|#[^\n]*|(?<end>[\n;|&])|(?<word>(?:'[^']*'|\"[^\"]*\"|[^\\s;|&'\"\\\\])+)");
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");
  private static final Pattern PREFIX = Pattern.compile("do|then|\\w+=.*");

  static List<ShellLine> parse(String script) {
    List<ShellLine> lines = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(script + "\n"); token.find(); ) {
      String word = token.group("word");
      if (word != null && !(words.isEmpty() && PREFIX.matcher(word).matches())) {
        words.add(QUOTED.matcher(word).replaceAll("$1$2"));
      } else if (token.group("end") != null && !words.isEmpty()) {
        lines.add(new ShellLine(List.copyOf(words)));
        words.clear();
      }
    }
    return lines;
  }

  String program() {
    return words.get(0).replaceFirst("^\\./", "");
  }

  /** Returns the words after the program, up to any redirection. */
  List<String> arguments() {
    return words.subList(1, words.contains(">") ? words.indexOf(">") : words.size());
  }

  /** Returns the file that gets standard output, or null. */
  String output() {
    return words.contains(">") ? words.get(words.indexOf(">") + 1) : null;
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
