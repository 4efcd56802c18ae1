package dev.samerows.comparators.internal.order;

import dev.samerows.internal.sql.TokenKind;
import dev.samerows.internal.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The tokens from {@code first} up to, and without, {@code end}. */
record Span(Tokens tokens, int first, int end) {
  int size() {
    return end - first;
  }

  Span from(int token) {
    return new Span(tokens, Math.min(token, end), end);
  }

  Span until(int token) {
    return new Span(tokens, first, Math.max(first, token));
  }

  String text() {
    return size() == 0 ? "" : tokens.sql().substring(tokens.start(first), tokens.end(end - 1));
  }

  /** Returns the first token outside all brackets that passes a test, or {@link #end}. */
  int find(IntPredicate test) {
    int depth = 0;
    for (int token = first; token < end; token++) {
      if (depth == 0 && test.test(token)) {
        return token;
      }
      if (tokens.kind(token) == TokenKind.SYMBOL) {
        switch (tokens.sql().charAt(tokens.start(token))) {
          case '(', '[', '{' -> depth++;
          case ')', ']', '}' -> depth--;
          default -> {}
        }
      }
    }
    return end;
  }

  /** Returns the parts, none empty, between the tokens outside all brackets that pass a test. */
  List<Span> split(IntPredicate separator) {
    List<Span> parts = new ArrayList<>();
    for (Span rest = this; rest.size() > 0; ) {
      int cut = rest.find(separator);
      if (cut > rest.first) {
        parts.add(rest.until(cut));
      }
      rest = rest.from(cut + 1);
    }
    return parts;
  }

  List<Span> splitAtCommas() {
    return split(token -> tokens.isSymbol(token, ','));
  }

  Span withoutParentheses() {
    Span inner = this;
    while (tokens.isSymbol(inner.first, '(') && tokens.closing(inner.first) == inner.end - 1) {
      inner = new Span(tokens, inner.first + 1, inner.end - 1);
    }
    return inner;
  }

  /** Returns whether a token is one of some keywords. After a dot or AS it would be a name. */
  boolean isKeyword(int token, String... words) {
    for (String word : words) {
      if (tokens.isWord(token, word)) {
        return !tokens.isSymbol(token - 1, '.') && !tokens.isWord(token - 1, "as");
      }
    }
    return false;
  }

  boolean isName(int token) {
    return tokens.is(token, TokenKind.WORD) || tokens.is(token, TokenKind.QUOTED_NAME);
  }

  /** Returns the value of a lone literal of decimal digits, or -1. */
  long wholeNumber() {
    boolean digits = size() == 1 && text().chars().allMatch(c -> c >= '0' && c <= '9');
    return digits && text().length() < 18 ? Long.parseLong(text()) : -1;
  }

  /** Returns whether two spans differ at most in spacing and in how they write names. */
  boolean readsLike(Span other) {
    boolean same = size() == other.size();
    for (int i = 0; same && i < size(); i++) {
      int mine = first + i;
      int theirs = other.first + i;
      same =
          (isName(mine) && isName(theirs))
              ? tokens.name(mine).equals(tokens.name(theirs))
              : tokens.text(mine).equals(tokens.text(theirs));
    }
    return same;
  }
}
