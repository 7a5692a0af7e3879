import type { Problem } from '../data/problem.js';
import { simplify } from '../encoding/algebra/simplify.js';
import { constant } from '../encoding/build.js';
import { format, printedSize } from '../encoding/format.js';
import type { Tree } from '../encoding/tree.js';
import { hazardsIn } from '../evaluation/intervals.js';
import { squaredError } from '../evaluation/losses.js';
import { Landscape } from '../evaluation/parametric/landscape.js';
import { rangesOf } from '../evaluation/ranges.js';
import { lowest } from '../math/lowest.js';
import { memoised } from '../math/memoised.js';
import type { Choice } from '../model/choice.js';
import { CRITERIA } from '../model/criteria.js';
import { type Fitted, fitted, paretoFront } from '../model/front.js';
import { NATS_PER_COST } from '../model/ranking.js';
import { estimatesAt } from '../model/refit/estimates.js';
import { rowsFor } from '../model/rows.js';
import { FillingTidier, type Weighed } from '../model/tidy/tidy-filling.js';
import type { Filled, TemplateSpace } from '../operators/template/template-space.js';
import { Random } from '../random/random.js';
import { InputError } from '../validation/input-error.js';
import { type Finisher, type Finishing, noLawfulFormula } from './finishing.js';

const TIDIED = 4;
const HAZARD_NATS = 10;

/** Refuses a form that breaks a rule whatever fills its holes. */
function assertCanBeLawful({ laws, template, holes, fill }: TemplateSpace): void {
  const bare = fill(
    holes.map(({ vocabulary }) => constant(vocabulary, 2)),
    template.parameters.map(() => 2),
  );
  const names = Array.from(bare.names, (name, at) => (name === '' ? `hole at ${at}` : name));
  const broken = laws?.brokenBy({ ...bare, names } as Filled).find((kind) => kind !== 'shapes');
  if (broken)
    throw new InputError(
      `The template itself breaks the ${broken} that you stated, whatever its parameters and holes are.`,
    );
}

/** As `finisher`, for fillings of a template, whose form has to stay as it was written. */
export function templateFinisher(
  { split, sample, choose = 'mdl', maxSize = Infinity }: Finishing,
  space: TemplateSpace,
): Finisher {
  const { template, loss, laws } = space;
  const surcharge = laws?.surcharge ?? (() => 0);
  assertCanBeLawful(space);
  const trainFor = (tree: Tree) => rowsFor(split, tree)?.train;
  const described = (genome: Tree, error?: number) =>
    fitted(
      genome,
      trainFor(genome) ?? split.train,
      genome.nodes.length,
      loss === squaredError ? undefined : error,
    );
  const draft = memoised((genome: Tree) => described(genome) ?? null);

  function leader(genomes: readonly Tree[]): Fitted {
    const found = genomes.findLast(draft);
    if (found) return draft(found) as Fitted;
    throw new InputError(
      'No values were found for which the template is defined on every training row. Check it, or give its parameters a start.',
    );
  }

  function finish(genomes: readonly Tree[], isLate: () => boolean): Choice {
    leader(genomes);
    const tidier = new FillingTidier(space, sample, isLate);
    const merit = memoised(
      ({ verdict }: Weighed) =>
        CRITERIA[choose](verdict) +
        NATS_PER_COST * surcharge(verdict.tree) +
        (hazardsIn(verdict.tree, rangesOf(sample)).length > 0 ? HAZARD_NATS : 0),
    );
    const ranked = (all: readonly Weighed[]) => all.toSorted((a, b) => merit(a) - merit(b));
    const drafts = ranked(
      (genomes as Filled[])
        .filter((genome) => draft(genome) && (laws?.allows(genome) ?? true))
        .map((genome) => tidier.weighed(genome)),
    );
    const candidates = drafts
      .map((one, at) => (at < TIDIED ? tidier.tidied(one) : one))
      .filter(({ genome }) => printedSize(genome) + surcharge(genome) <= maxSize);
    if (candidates.length === 0)
      throw noLawfulFormula(laws?.brokenBy(leader(genomes).model.tree).filter((kind) => kind !== 'units'));
    const best = lowest(candidates, merit);
    const train = trainFor(best.genome) as Problem;
    const onAllRows = new FillingTidier(space, train, isLate);
    const exact = onAllRows.settled(best.genome);
    const { formula, values } = space.opened(exact.genome);
    const landscape = new Landscape(formula, train, loss);
    const { genome, verdict } = onAllRows.rounded(exact);
    const chosen = described(genome, verdict.error) as Fitted;
    const others = candidates.flatMap((one) =>
      one === best ? [] : (described(tidier.rounded(one).genome, one.verdict.error) ?? []),
    );
    return {
      chosen,
      front: paretoFront(others, chosen),
      findings: {
        parameters:
          values.length > 0
            ? estimatesAt(landscape, landscape.at(values), new Random(0)).slice(0, template.parameters.length)
            : [],
        holes: template.holes.map(
          ({ name }, at) =>
            `${name}(${space.holes[at].vocabulary.variables.join(', ')}) = ${format(simplify(genome.holes[at]))}`,
        ),
      },
    };
  }

  return {
    leader,
    finish,
    drafts: (genomes) =>
      paretoFront(
        genomes.flatMap((genome) => draft(genome) ?? []),
        leader(genomes),
      ),
  };
}
