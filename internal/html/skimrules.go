package html

import "math"

// Surroundings are the facts about the open elements that can make a tag do more than open or close its own.
type surroundings uint64

const (
	anywhere surroundings = 1 << iota
	outsideSVG
	inSVG
	inSVGLabel // a title or desc, whose children are HTML again
	inParagraph
	inButton
	inForm
	inSelect
	inListItem      // and in nothing within it that shields it from the next, as a list does
	inDefinition    // the same for dd and dt
	inHeadingItself // and in nothing within it
	inOptionalEnd   // the same for an element that an option closes
	inFormatting    // the first of a bit for each formatting tag

	innermostShift              = 32
	innermost      surroundings = math.MaxUint32 << innermostShift // holds the tag of the skimmer's innermost element
)

func asInnermost(tag Tag) surroundings { return surroundings(tag) << innermostShift }

// A skimRule says where the skimmer can take a tag: where the rules for "in body" come down to
// inserting its element, or to popping it. Start and end tags share one form, so that no branch tells them apart.
type skimRule struct {
	conflicts     surroundings
	expected      surroundings // of those; only an end tag expects any, namely its own element
	ends, adds    surroundings // for what is inside the element
	step          int8         // what the tag adds to the depth
	hasRawText    bool
	needsWholeTag bool
}

func (r *skimRule) allows(around surroundings) bool { return around&r.conflicts == r.expected }

func (r *skimRule) inside(around surroundings) surroundings { return around&^r.ends | r.adds }

// startRules has a rule for each known tag, and last one for all others.
var startRules [knownTags + 1]skimRule

func startRule(tag Tag) skimRule { return startRules[min(tag, knownTags)] }

func endRule(tag Tag) skimRule {
	if tag.category()&drawing != 0 {
		return drawingRule
	}
	return skimRule{conflicts: innermost, expected: asInnermost(tag), step: -1}
}

func init() {
	for tag := range knownTags + 1 {
		startRules[tag] = newStartRule(tag)
	}
	for i, tag := range []Tag{A, B, Big, Code, Em, Font, I, Nobr, S, Small, Strike, Strong, Tt, U} {
		// Within a namesake, a link closes that, and the others may push one off the list of formatting elements.
		startRules[tag].excludeItself(inFormatting << i)
	}
}

func (r *skimRule) excludeItself(inside surroundings) {
	r.conflicts |= inside
	r.adds |= inside
}

// newStartRule follows [parser.inBodyStartTag].
func newStartRule(tag Tag) skimRule {
	r := skimRule{conflicts: inSVG | inSVGLabel, ends: innermost | inHeadingItself | inOptionalEnd, step: 1}
	groups := tag.category()
	if groups&drawing != 0 {
		return drawingRule
	}
	if groups&void != 0 {
		r.step = 0
	}
	if groups&special != 0 && tag != Address && tag != Div && tag != P {
		r.ends |= inListItem | inDefinition
	}
	if groups&impliedEnd != 0 && tag != Optgroup {
		r.adds |= inOptionalEnd
	}
	switch tag {
	case Address, Article, Aside, Blockquote, Center, Details, Dialog, Dir, Div, Dl, Fieldset, Figcaption,
		Figure, Footer, Header, Hgroup, Listing, Main, Menu, Nav, Ol, Pre, Search, Section, Summary, Ul:
		r.conflicts |= inParagraph
	case P:
		r.excludeItself(inParagraph)
	case H1, H2, H3, H4, H5, H6:
		r.conflicts |= inParagraph
		r.excludeItself(inHeadingItself)
	case Form:
		r.conflicts |= inParagraph
		r.excludeItself(inForm)
	case Li:
		r.conflicts |= inParagraph
		r.excludeItself(inListItem)
	case Dd, Dt:
		r.conflicts |= inParagraph
		r.excludeItself(inDefinition)
	case Button:
		r.excludeItself(inButton)
	case Select:
		r.excludeItself(inSelect)
	case Option:
		r.conflicts |= inOptionalEnd
	case Input:
		r.conflicts |= inSelect
	case Hr:
		r.conflicts |= inParagraph | inSelect
	case Iframe, Noembed, Noframes, Script, Style, Textarea:
		r.needsWholeTag = true
		r.hasRawText = true
	case SVG:
		r.needsWholeTag = true // it can close itself
		r.ends |= outsideSVG
		r.adds |= inSVG
	case Base, Meta, Title: // the tree itself is asked about these
		r.conflicts = anywhere
	case Applet, Body, Caption, Col, Colgroup, Frame, Frameset, Head, HTML, Image, Marquee, Math, Object,
		Optgroup, Plaintext, Rb, Rp, Rt, Rtc, Table, Tbody, Td, Template, Tfoot, Th, Thead, Tr, XMP:
		r.conflicts = anywhere
	}
	return r
}

var neverRule = skimRule{conflicts: anywhere}

// The end tag of an svg element closes all within it, so the skimmer ignores how those nest. It takes all or none,
// and must only be sure that no tag leads back to HTML, and that no stray end tag can close an element outside.
var (
	drawingRule  = skimRule{conflicts: outsideSVG | inSVGLabel}
	svgLabelRule = skimRule{conflicts: inSVGLabel, ends: innermost, adds: inSVGLabel, step: 1}
)

// startRuleInSVG follows [parser.inForeignContent].
func startRuleInSVG(tag Tag) *skimRule {
	switch {
	case tag.category()&breakout != 0, tag == Font, tag == ForeignObject, tag == SVG:
		return &neverRule
	case tag == Title, tag == Desc:
		return &svgLabelRule
	}
	return &drawingRule
}

// surroundings returns those of the current node. They may claim more than is so.
func (p *parser) surroundings() surroundings {
	around := anywhere | outsideSVG
	for _, tag := range [...]Tag{P, Button, Select} {
		if p.open.has(tag) {
			around |= startRule(tag).adds &^ inOptionalEnd
		}
	}
	if p.form != Root {
		around |= inForm
	}
	if p.open.has(Li) {
		around |= inListItem
	}
	if p.open.has(Dd) || p.open.has(Dt) {
		around |= inDefinition
	}
	for _, entry := range p.formatting {
		around |= startRule(entry.tag).adds
	}
	if p.open.has(Nobr) { // which need not be on that list to matter
		around |= startRule(Nobr).adds
	}
	return startRules[min(p.open.top.tag, knownTags)].inside(around)
}
