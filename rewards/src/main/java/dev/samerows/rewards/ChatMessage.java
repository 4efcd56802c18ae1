package dev.samerows.rewards;

import java.util.Objects;

/** One turn of a conversation. Immutable and thread-safe. */
public final class ChatMessage {
  private static final String ASSISTANT = "assistant";

  private final String role;
  private final String content;

  private ChatMessage(String role, String content) {
    this.role = Objects.requireNonNull(role, "role");
    this.content = Objects.requireNonNull(content, "content");
  }

  /** Returns a message from any role, such as {@code user} or {@code tool}. */
  public static ChatMessage of(String role, String content) {
    return new ChatMessage(role, content);
  }

  /** Returns a message that the model wrote. */
  public static ChatMessage assistant(String content) {
    return new ChatMessage(ASSISTANT, content);
  }

  /** Returns who wrote it. */
  public String role() {
    return role;
  }

  /** Returns its text. */
  public String content() {
    return content;
  }

  /** Returns whether the model wrote it. */
  public boolean isAssistant() {
    return role.equalsIgnoreCase(ASSISTANT);
  }

  @Override
  public String toString() {
    return role + ": " + content;
  }
}
