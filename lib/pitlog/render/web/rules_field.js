// Chooses a rule set: a preset or one that was played here, and then any of its options.
import { element, labelled, select, tick } from './dom.js';
import { partsOfRules, rulesInWords } from './names.js';
import { data, say } from './words.js';

/**
 * Those that were played here come first.
 * @type {(contents: Contents) => [string, string][]}
 */
export function rulesChoices(contents) {
  const presets = data.catalogues.flatMap((catalogue) => catalogue.presets.map(({ name }) => name));
  return [...new Set([...contents.rule_sets, contents.usual_rules ?? presets[0], ...presets])].map((rules) => [rules, rulesInWords(rules)]);
}

/** @type {(option: RuleOption, value: string) => HTMLElement} */
function optionField({ name, label, least = 0, most = 0, meanings }, value) {
  if (!label) return element('fieldset', {}, ...Object.entries(meanings).map(([each, words]) => tick('radio', name, each, each === value, words)));
  const numbers = Array.from({ length: most - least + 1 }, (_, index) => String(least + index));
  return labelled(label, select(name, numbers.map((each) => [each, each]), value));
}

/**
 * The field `rules`, and under it the options. Those belong to no form: they only change that field.
 * @type {(contents: Contents, chosen?: string) => HTMLElement}
 */
export function rulesField(contents, chosen) {
  const choices = rulesChoices(contents);
  const chooser = select('rules', choices, choices[0][0]);
  const options = element('div', { class: 'options' });
  /** @param {string} rules */
  const choose = (rules) => {
    if (![...chooser.options].some(({ value }) => value === rules)) chooser.append(element('option', { value: rules }, rulesInWords(rules)));
    chooser.value = rules;
  };
  const showOptions = () => {
    const { catalogue, preset, changed } = partsOfRules(chooser.value);
    options.replaceChildren(...catalogue.options.map((option) => optionField(option, changed[option.name] ?? preset.values[option.name])));
    for (const control of options.querySelectorAll('input, select')) control.setAttribute('form', 'none');
  };
  options.onchange = () => {
    const { preset } = partsOfRules(chooser.value);
    const values = /** @type {NodeListOf<HTMLInputElement>} */ (options.querySelectorAll('input:checked, select'));
    const changed = [...values].filter(({ name, value }) => value !== preset.values[name]).map(({ name, value }) => `${name}=${value}`);
    choose(changed.length ? `${preset.name}:${changed.join(',')}` : preset.name);
  };
  chooser.onchange = showOptions;
  if (chosen) choose(chosen);
  showOptions();
  const field = labelled(say('Rules'), chooser);
  return element('div', { class: 'whole rules' }, field, element('details', {}, element('summary', {}, say('Change the rules')), options));
}
