// A row id is also the session's `view.call`. Calls have their index in the report, and other ids are negative.

/** The row of the Summary, with the findings that belong to no other row. */
export const RUN_ROW = -1;

export const conversationRow = (conversation: number): number => RUN_ROW - 1 - conversation;

export const isConversationRow = (row: number): boolean => row < RUN_ROW;

/** The inverse of `conversationRow`. */
export const conversationAt = (row: number): number => RUN_ROW - 1 - row;
