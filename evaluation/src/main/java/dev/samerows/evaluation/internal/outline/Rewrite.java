package dev.samerows.evaluation.internal.outline;

import dev.samerows.internal.sql.Tokens;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to a query's text, which must not overlap. Those at one place keep their order. */
public final class Rewrite {
  private record Edit(int from, int to, String text) {}

  private final Tokens tokens;
  private final List<Edit> edits = new ArrayList<>();

  /** Starts with no change. */
  public Rewrite(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Puts text in the place of some tokens. */
  public Rewrite replace(Span span, String text) {
    String sql = tokens.sql();
    int from = tokens.start(span.from());
    int to = tokens.end(span.to() - 1);
    // In SELECT"a"FROM t, only the quotes part the words.
    String before = from > 0 && Character.isLetterOrDigit(sql.charAt(from - 1)) ? " " : "";
    String after = to < sql.length() && Character.isLetterOrDigit(sql.charAt(to)) ? " " : "";
    edits.add(new Edit(from, to, before + text + after));
    return this;
  }

  /** Puts text right after the token before a position, and so never inside a comment. */
  public Rewrite insert(int position, String text) {
    int at = tokens.end(position - 1);
    boolean touches = position < tokens.size() && tokens.start(position) == at;
    edits.add(new Edit(at, at, touches && !tokens.isSymbol(position, ',') ? text + " " : text));
    return this;
  }

  /** Returns the whole query, changed. */
  public String sql() {
    edits.sort(Comparator.comparingInt(Edit::from));
    StringBuilder sql = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      sql.append(tokens.sql(), copied, edit.from()).append(edit.text());
      copied = edit.to();
    }
    return sql.append(tokens.sql(), copied, tokens.sql().length()).toString();
  }
}
