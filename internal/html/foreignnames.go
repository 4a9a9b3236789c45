package html

import (
	"strings"
	"sync"
)

// The tokenizer lower-cases all names. These have capitals in SVG and MathML.
//
// https://html.spec.whatwg.org/multipage/parsing.html#adjust-svg-attributes
var (
	svgTagNames = byLowerCase(`altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform
		clipPath feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting
		feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur
		feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile
		feTurbulence foreignObject glyphRef linearGradient radialGradient textPath`)
	svgAttrNames = byLowerCase(`attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits
		diffuseConstant edgeMode filterUnits glyphRef gradientTransform gradientUnits kernelMatrix
		kernelUnitLength keyPoints keySplines keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits
		markerWidth maskContentUnits maskUnits numOctaves pathLength patternContentUnits patternTransform
		patternUnits pointsAtX pointsAtY pointsAtZ preserveAlpha preserveAspectRatio primitiveUnits refX refY
		repeatCount repeatDur requiredExtensions requiredFeatures specularConstant specularExponent
		spreadMethod startOffset stdDeviation stitchTiles surfaceScale systemLanguage tableValues targetX
		targetY textLength viewBox viewTarget xChannelSelector yChannelSelector zoomAndPan`)
	mathAttrNames = byLowerCase(`definitionURL`)
)

func byLowerCase(names string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		table := map[string]string{}
		for name := range strings.FieldsSeq(names) {
			table[strings.ToLower(name)] = name
		}
		return table
	})
}

// ProperTagName returns an element's name as its namespace spells it.
func (t *Tree) ProperTagName(n NodeID) string {
	if t.Nodes[n].Kind == SVGElement && svgTagNames()[t.Name(n)] != "" {
		return svgTagNames()[t.Name(n)]
	}
	return t.Name(n)
}

// ProperAttrName returns an attribute's name as its element's namespace spells it.
func ProperAttrName(element Kind, name string) string {
	switch {
	case element == SVGElement && svgAttrNames()[name] != "":
		return svgAttrNames()[name]
	case element == MathElement && mathAttrNames()[name] != "":
		return mathAttrNames()[name]
	}
	return name
}
