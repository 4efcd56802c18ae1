package dev.samerows.internal.sql;

import dev.samerows.Engine;
import java.util.ArrayList;
import java.util.List;

/** Splits a script into statements where SQLite would. */
public final class SqliteScript {
  /** A statement's place in the script, with its semicolon if it has one. */
  public record Span(int start, int end) {}

  private SqliteScript() {}

  /** Returns the statements that are not empty. */
  public static List<Span> split(String script) {
    Tokens tokens = Lexer.tokens(script, Engine.SQLITE);
    List<Span> statements = new ArrayList<>();
    int first = 0;
    for (int token = 0; token < tokens.size(); token++) {
      if (endsStatement(tokens, first, token) || token == tokens.size() - 1) {
        if (!tokens.isSymbol(first, ';')) {
          statements.add(new Span(tokens.start(first), tokens.end(token)));
        }
        first = token + 1;
      }
    }
    return statements;
  }

  private static boolean endsStatement(Tokens tokens, int first, int token) {
    if (!tokens.isSymbol(token, ';')) {
      return false;
    }
    boolean temporary = tokens.isWord(first + 1, "temp") || tokens.isWord(first + 1, "temporary");
    boolean trigger =
        tokens.isWord(first, "create") && tokens.isWord(first + (temporary ? 2 : 1), "trigger");
    return !trigger || (tokens.isWord(token - 1, "end") && tokens.isSymbol(token - 2, ';'));
  }
}
