import { traitsOf } from '../../formats';
import type { RequestRule, Server } from '../../formats/common/request-rule';
import type { ModelRequest } from '../../formats/events';
import type { Exchange } from '../../run/run';
import { destinationOf, hostOf, modelOf, PROVIDER_NAMES } from '../explain/destination';
import { minSeverity, type Severity } from '../finding';

/** Who would reject a request that violates a rule, and how sure that is. */
export interface Rejecter {
  name: string;
  severity: Severity;
}

function matchServer({ name, url, model }: Server, request: ModelRequest, host?: string): Rejecter | undefined {
  const address = request.envelope.url ?? '';
  if (url.test(address.includes('://') ? address : `${host ?? ''}${address}`)) return { name, severity: 'error' };
  const isSuggested = host === undefined && request.model !== undefined && model?.test(request.model);
  return isSuggested ? { name, severity: 'warning' } : undefined;
}

/** Who enforces the format's types, and who the provider's own limits. */
function matchProvider(
  request: ModelRequest,
  exchange: Exchange,
  host?: string,
): { types?: Rejecter; limits?: Rejecter } {
  const { provider, usedByOthers } = traitsOf(request);
  if (!provider) return {};
  const name = PROVIDER_NAMES[provider];
  const destination = usedByOthers ? destinationOf(exchange) : { provider, maxSeverity: 'error' as const };
  if (destination?.provider === provider) {
    const rejecter = { name, severity: destination.maxSeverity };
    // A gateway may rewrite the request, so the provider's own limits may not apply.
    const isGateway = host !== undefined && rejecter.severity !== 'error';
    return { types: rejecter, limits: isGateway ? undefined : rejecter };
  }
  // Without a model or a URL it may be a dataset row or a framework's messages, which have shapes of their own.
  const isSent = (request.model ?? request.envelope.url) !== undefined;
  return isSent ? { types: { name: `A server with ${name}'s API`, severity: 'warning' } } : {};
}

/** Returns a function that gives a rule's rejecter, or undefined if the rule does not apply to this request. */
export function rejectersOf(request: ModelRequest, exchange: Exchange): (rule: RequestRule) => Rejecter | undefined {
  const host = hostOf(request.envelope);
  const { types, limits } = matchProvider(request, exchange, host);
  return ({ server, model, cause, confidence }) => {
    const isStated = exchange.error?.causes.some((stated) => stated.cause === cause);
    if (model && !isStated && !model.test(modelOf(request) ?? '')) return undefined;
    let rejecter = server ? limits : types;
    if (typeof server === 'object') rejecter = matchServer(server, request, host);
    if (!rejecter || (confidence === 'high' && request.isFullBody)) return rejecter;
    return { name: rejecter.name, severity: minSeverity(rejecter.severity, 'warning') };
  };
}
