package dev.samerows.cli.internal.server;

import dev.samerows.evaluation.input.InputRecord;
import dev.samerows.rewards.ChatMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a line's completions: each is text, a message, or a list of messages. */
final class Completions {
  private Completions() {}

  static List<List<ChatMessage>> of(InputRecord record) {
    if (record.fields().containsKey("completion") == record.fields().containsKey("completions")) {
      throw record.error(
          "give either \"completion\" or \"completions\"; the fields are "
              + record.fields().keySet());
    }
    if (record.fields().containsKey("completion")) {
      return List.of(chat(record, record.get("completion")));
    }
    if (!(record.get("completions") instanceof List<?> completions)) {
      throw record.error("\"completions\" must be a list");
    }
    List<List<ChatMessage>> chats = new ArrayList<>(completions.size());
    for (Object completion : completions) {
      chats.add(chat(record, completion));
    }
    return chats;
  }

  private static List<ChatMessage> chat(InputRecord record, @Nullable Object completion) {
    if (completion == null) {
      return List.of();
    }
    if (completion instanceof String text) {
      return List.of(ChatMessage.assistant(text));
    }
    List<ChatMessage> chat = new ArrayList<>();
    for (Object message : completion instanceof List<?> list ? list : List.of(completion)) {
      if (!(message instanceof Map<?, ?> fields && fields.get("role") instanceof String role)) {
        throw record.error("a completion must be text, or messages with \"role\" and \"content\"");
      }
      chat.add(ChatMessage.of(role, content(record, fields.get("content"))));
    }
    return chat;
  }

  /** A tool call has no content, and a multimodal message has parts, of which some are text. */
  private static String content(InputRecord record, @Nullable Object content) {
    if (content == null || content instanceof String) {
      return content == null ? "" : (String) content;
    }
    if (!(content instanceof List<?> parts)) {
      throw record.error("a message's \"content\" must be text, or a list of parts");
    }
    StringBuilder joined = new StringBuilder();
    for (Object part : parts) {
      if ((part instanceof Map<?, ?> fields ? fields.get("text") : part) instanceof String text) {
        joined.append(text);
      }
    }
    return joined.toString();
  }
}
