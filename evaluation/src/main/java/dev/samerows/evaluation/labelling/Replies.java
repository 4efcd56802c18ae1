package dev.samerows.evaluation.labelling;

import dev.samerows.evaluation.input.Label;
import dev.samerows.evaluation.internal.json.JsonValues;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the label in a model's reply. No vote is better than a misread one. */
final class Replies {
  private static final String MARKS = "[\\s*_\"'`]{0,8}";
  private static final String WORD =
      "(?<no>(?:\\b(?:not|non|never|cannot)|n['’]t)[\\s_*-]{0,3}(?:(?:be|an?|\\w{2,20}ly)\\s){0,2}\\*{0,2}|\\bin)?"
          + "(?<!spurious or |equivalent or )(?<word>spurious|equivalent)(?![a-z])(?! or (?:spurious|equivalent))";

  /** From the surest form to the least sure. */
  private static final Pattern STATED =
      pattern("\\b(?:label|answer|verdict)" + MARKS + "(?::|=|is\\b:?)" + MARKS + WORD);

  private static final Pattern ALONE =
      pattern("^[ \\t*#_\"'`]{0,8}" + WORD + "[*_\"'`]{0,4}(?:[.!:]|\\s{0,8}$)");
  private static final Pattern ANYWHERE = pattern(WORD);

  private Replies() {}

  /** Returns a reply's label. In one that was cut off, a passing mention is no answer. */
  static Optional<Label> labelIn(String reply, boolean cutOff) {
    int thought = reply.lastIndexOf("</think>");
    if (reply.indexOf("<think>", Math.max(thought, 0)) >= 0) {
      return Optional.empty();
    }
    String answer = thought < 0 ? reply : reply.substring(thought + "</think>".length());
    return inJson(answer)
        .or(() -> only(STATED, answer))
        .or(() -> only(ALONE, answer))
        .or(() -> cutOff ? Optional.empty() : only(ANYWHERE, answer));
  }

  private static Optional<Label> inJson(String answer) {
    String json = answer.substring(Math.max(answer.indexOf('{'), 0));
    try {
      return JsonValues.parse(json.substring(0, json.lastIndexOf('}') + 1)) instanceof Map<?, ?> map
              && map.get("label") instanceof String word
          ? Label.parse(word)
          : Optional.empty();
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  /** Returns the label if every match means the same one. */
  private static Optional<Label> only(Pattern pattern, String text) {
    Set<Label> labels = EnumSet.noneOf(Label.class);
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      boolean spurious = match.group("word").equalsIgnoreCase("spurious");
      labels.add(spurious == (match.group("no") == null) ? Label.SPURIOUS : Label.EQUIVALENT);
    }
    return labels.size() == 1 ? labels.stream().findFirst() : Optional.empty();
  }

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
  }
}
