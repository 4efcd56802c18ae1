package dev.samerows.comparators.internal.spider;

import dev.samerows.comparators.internal.python.PythonText;

/**
 * Splits SQL where the official script's tokeniser does, which is not where SQLite does: {@code \'}
 * does not end a string, {@code "# "} starts a comment, and a minus sign belongs to its number.
 * Every character is in exactly one token. Linear time. Not thread-safe.
 */
public final class SpiderScanner {
  /** What a token is. */
  public enum Kind {
    SPACE,
    LINE_BREAK,
    LINE_COMMENT,
    /** In single or double quotes. */
    STRING,
    OTHER
  }

  private final String sql;
  private final int lastCommentEnd;
  private int start;
  private int end;
  private Kind kind = Kind.OTHER;

  /** Starts before the first token. */
  public SpiderScanner(String sql) {
    this.sql = sql;
    this.lastCommentEnd = sql.lastIndexOf("*/");
  }

  /** Moves to the next token, and returns false after the last. */
  public boolean next() {
    start = end;
    if (start == sql.length()) {
      return false;
    }
    kind = Kind.OTHER;
    end = scan(sql.charAt(start));
    return true;
  }

  /** Returns the current token's kind. */
  public Kind kind() {
    return kind;
  }

  /** Returns the current token. */
  public String text() {
    return sql.substring(start, end);
  }

  /** Returns whether the current token is this text, in any case. */
  public boolean is(String text) {
    return end - start == text.length() && sql.regionMatches(true, start, text, 0, end - start);
  }

  private int scan(char first) {
    char second = at(start + 1);
    if ((first == '-' && second == '-') || (first == '#' && second == ' ')) {
      kind = Kind.LINE_COMMENT;
      return lineEnd();
    }
    if (first == '/' && second == '*' && lastCommentEnd >= start + 2) {
      return sql.indexOf("*/", start + 2) + 2;
    }
    if (PythonText.isSpace(first)) {
      kind = first == '\n' || first == '\r' ? Kind.LINE_BREAK : Kind.SPACE;
      return start + 1;
    }
    int number = numberEnd();
    if (number > 0) {
      return number;
    }
    if (isWordPart(first) || startsParameter(first, second)) {
      return wordEnd();
    }
    return switch (first) {
      case '\'', '"', '`' -> quotedEnd(first);
      case '[' -> bracketedEnd();
      case '<', '>', '=', '~', '!' -> runEnd("<>=~!");
      case '+', '/', '@', '#', '%', '^', '&', '|' -> runEnd("+/@#%^&|-");
      case '-' -> start + (second != '>' ? 1 : at(start + 2) == '>' ? 3 : 2);
      default -> start + Character.charCount(sql.codePointAt(start));
    };
  }

  private int lineEnd() {
    int i = start;
    while (i < sql.length() && at(i) != '\n' && at(i) != '\r') {
      i++;
    }
    return Math.min(sql.length(), i + (sql.startsWith("\r\n", i) ? 2 : 1));
  }

  /** Returns where a number that starts here ends, or 0 if none does. */
  private int numberEnd() {
    int digits = at(start) == '-' ? start + 1 : start;
    int i = digitsEnd(digits);
    if (at(i) == '.' && (i > digits || isDigit(at(i + 1)))) {
      i = digitsEnd(i + 1);
    }
    if (i == digits) {
      return 0;
    }
    int exponent = at(i + 1) == '-' ? i + 2 : i + 1;
    if ((at(i) == 'e' || at(i) == 'E') && isDigit(at(exponent))) {
      return digitsEnd(exponent);
    }
    return isWordPart(at(i)) ? 0 : i;
  }

  private int digitsEnd(int from) {
    int i = from;
    while (isDigit(at(i))) {
      i++;
    }
    return i;
  }

  private boolean startsParameter(char first, char second) {
    return switch (first) {
      case '$', ':' -> isWordPart(second) && !isWordPart(at(start - 1));
      case '\\' -> isWordPart(second);
      case '@', '#' -> Character.isLetter(second);
      default -> false;
    };
  }

  private int wordEnd() {
    int i = start + 1;
    while (isWordPart(at(i)) || at(i) == '$' || at(i) == '#') {
      i++;
    }
    return i;
  }

  /** With no closing quote, the last escaped one closes; with none, the quote stands alone. */
  private int quotedEnd(char quote) {
    int closing = start;
    int i = start + 1;
    while (i < sql.length()) {
      if (at(i) == quote) {
        closing = i;
        if (at(i + 1) != quote) {
          break;
        }
        i++;
      } else if (at(i) == '\\' && at(i + 1) == quote && quote != '`') {
        closing = ++i;
      }
      i++;
    }
    if (closing > start && quote != '`') {
      kind = Kind.STRING;
    }
    return closing + 1;
  }

  /** Straight after a name or a bracket, a square bracket is taken for an array's index. */
  private int bracketedEnd() {
    char before = at(start - 1);
    int i = start + 1;
    while (i < sql.length() && at(i) != '[' && at(i) != ']') {
      i++;
    }
    boolean index = isWordPart(before) || before == ']' || before == ')';
    return !index && i > start + 1 && at(i) == ']' ? i + 1 : start + 1;
  }

  private int runEnd(String characters) {
    int i = start + 1;
    while (characters.indexOf(at(i)) >= 0) {
      i++;
    }
    return i;
  }

  private char at(int index) {
    return index >= 0 && index < sql.length() ? sql.charAt(index) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return c == '_' || Character.isLetterOrDigit(c);
  }
}
