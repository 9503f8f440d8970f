import type { ModelRequest, ProviderId } from './events';

/** How a request reached the provider, where that changes which schemas are accepted. */
export type RequestRoute = 'sdk' | 'vertex';

/** What a format's API requires. Pairing and rules read these, so that they need no format ids. */
export interface FormatTraits {
  /** The provider that defines the format. Undefined for frameworks, which can send to any provider. */
  provider?: ProviderId;
  /**
   * How often gateways and other vendors accept the format too. Undefined means never.
   * `rarely`: any part of a request implies the provider. `sometimes`: a complete body does. `often`: nothing does.
   */
  usedByOthers?: 'rarely' | 'sometimes' | 'often';
  /** The provider's schema rules are documented only for its other API, so they may not apply here. */
  hasUndocumentedRules?: boolean;
  /** The set of OpenAI's schema rules that applies. The default is `chat`. */
  endpoint?: 'chat' | 'responses';
  routeOf?(request: ModelRequest): RequestRoute | undefined;
  /** A function definition without an input schema is valid, and takes no arguments. */
  isInputSchemaOptional?: boolean;
  /** Where a result must be. The default is `same-turn`, for which adjacent messages of one role count as one. */
  resultPosition?: 'next-message' | 'same-turn' | 'anywhere';
  /** All results of a turn are in one message, so no more can follow that message. */
  hasOneResultMessage?: boolean;
  /** Results pair by call id only, never by name or order. */
  needsResultIds?: boolean;
  /** A call id must be unique in the complete request, not only in its turn. */
  needsUniqueIds?: boolean;
  /** The server accepts a history in which calls and results do not pair. */
  acceptsUnpaired?: boolean;
}
