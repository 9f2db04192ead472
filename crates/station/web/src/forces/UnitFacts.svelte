<!-- What is known of one unit. -->
<script lang="ts">
  import { chain, isGone, stock, strength, trouble, type Node } from '../map/muster';
  import Meter from '../ui/Meter.svelte';
  import { duration, holdings, title } from '../ui/words';

  const { node, now }: { node: Node; now: number } = $props();
  const sum = (key: 'vehicles' | 'soldiers'): number => node.marks.reduce((all, mark) => all + mark[key], 0);
  const meters = $derived([
    ['Strength', strength(node)],
    ['Fuel', stock(node, 'fuel')],
    ['Ammunition', stock(node, 'ammunition')],
  ] as const);
  const counts = $derived(
    (['vehicles', 'soldiers'] as const)
      .flatMap((key) => (sum(key) ? `${sum(key)} ${key.slice(0, sum(key) === 1 ? -1 : undefined)}` : []))
      .join(', ') || 'Nobody left',
  );
  const whole = $derived(chain(node.parent).find((above) => above.own?.aggregate));
  const age = $derived(now - Math.max(...node.core.map((mark) => mark.seen)));
  const shaken = $derived(node.marks.filter((mark) => mark.morale !== 'steady' && !isGone(mark)));
  const morale = $derived(
    !shaken.length
      ? 'steady'
      : node.marks.length === 1
        ? shaken[0].morale
        : `${shaken.length} of ${node.marks.length} shaken`,
  );
  const doing = $derived([
    node.own?.task && title(node.own.task),
    node.own?.reaction && `reacting: ${node.own.reaction.replace('-', ', ')}`,
    trouble(node) ?? node.own?.activity,
    node.own?.waiting && `${node.own.waiting} waiting`,
  ]);
</script>

<div class="row">
  <h2 class="clip">{node.info.name}</h2>
  <span class="soft grow clip">
    {title(node.info.branch)}
    {node.info.echelon}{node.own?.aggregate ? ', aggregate' : ''}
  </span>
</div>
{#if node.marks.length}
  <p>{doing.filter(Boolean).join(' · ') || 'No task'}</p>
  <div class="meters">
    {#each meters as [label, percent] (label)}
      {#if percent !== undefined}
        <div>
          <span class="caption">{label === 'Ammunition' ? 'Ammo' : label} {Math.round(percent)}%</span><Meter
            {label}
            {percent}
          />
        </div>
      {/if}
    {/each}
  </div>
  <p class="small soft" title={holdings(node.info.holdings)}>
    {counts} · morale {morale}{age > 45 ? ` · as of ${duration(age)} ago` : ''}
  </p>
{:else}
  <p class="soft">
    {whole
      ? `Part of the aggregate ${whole.info.name}, which takes its orders.`
      : node.parent?.own
        ? `With its platoon: ${holdings(node.info.holdings)}.`
        : 'No report of it reaches this headquarters.'}
  </p>
{/if}

<style>
  .meters {
    display: grid;
    grid-template-columns: 1.15fr 1fr 1fr;
    gap: 8px;
    white-space: nowrap;
  }
</style>
