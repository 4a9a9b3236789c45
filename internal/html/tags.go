package html

// A Tag is a tag name as a number. Names without a constant are numbered as a page uses them.
type Tag int32

// The tags that the parser or its callers tell apart, and a few that are merely common.
const (
	noTag Tag = iota
	A
	Address
	AnnotationXML
	Applet
	Area
	Article
	Aside
	Audio
	B
	Base
	Basefont
	Bgsound
	Big
	Blockquote
	Body
	Br
	Button
	Caption
	Center
	Circle
	Code
	Col
	Colgroup
	Data
	Dd
	Defs
	Del
	Desc
	Details
	Dialog
	Dir
	Div
	Dl
	Dt
	Ellipse
	Em
	Embed
	Fieldset
	Figcaption
	Figure
	Font
	Footer
	ForeignObject
	Form
	Frame
	Frameset
	G
	H1
	H2
	H3
	H4
	H5
	H6
	Head
	Header
	Hgroup
	Hr
	HTML
	I
	Iframe
	Image
	Img
	Input
	Keygen
	Label
	Legend
	Li
	Line
	Link
	Listing
	Main
	Malignmark
	Marquee
	Math
	Menu
	Meta
	Meter
	Mglyph
	Mi
	Mn
	Mo
	Ms
	Mtext
	Nav
	Nobr
	Noembed
	Noframes
	Noscript
	Object
	Ol
	Optgroup
	Option
	P
	Param
	Path
	Picture
	Plaintext
	Polygon
	Pre
	Q
	Rb
	Rect
	Rp
	Rt
	Rtc
	Ruby
	S
	Script
	Search
	Section
	Select
	Small
	Source
	Span
	Stop
	Strike
	Strong
	Style
	Sub
	Summary
	Sup
	SVG
	Symbol
	Table
	Tbody
	Td
	Template
	Textarea
	Tfoot
	Th
	Thead
	Time
	Title
	Tr
	Track
	Tt
	U
	Ul
	Use
	Var
	Video
	Wbr
	XMP
	knownTags
)

// A category is a set of the groups that the standard puts an element in.
type category uint16

const (
	special    category = 1 << iota
	boundary            // ends the default scope
	impliedEnd          // closed by "generate implied end tags"
	heading
	tablePart // content inserted here is foster-parented
	breakout  // its start tag ends foreign content
	void
	headTag // its start tag follows the rules for "in head" in later modes too
	block   // browsers show it on lines of its own
	drawing // common in SVG, and unknown to HTML

	foreign   // in the SVG or MathML namespace
	htmlPoint // an HTML integration point
	textPoint // a MathML text integration point
)

var tags = [knownTags]struct {
	name     string
	category category
}{
	A:             {"a", 0},
	Address:       {"address", special | block},
	AnnotationXML: {"annotation-xml", 0},
	Applet:        {"applet", special | boundary},
	Area:          {"area", special | void},
	Article:       {"article", special | block},
	Aside:         {"aside", special | block},
	Audio:         {"audio", 0},
	B:             {"b", breakout},
	Base:          {"base", special | void | headTag},
	Basefont:      {"basefont", special | void | headTag},
	Bgsound:       {"bgsound", special | void | headTag},
	Big:           {"big", breakout},
	Blockquote:    {"blockquote", special | breakout | block},
	Body:          {"body", special | breakout},
	Br:            {"br", special | breakout | void | block},
	Button:        {"button", special},
	Caption:       {"caption", special | boundary | block},
	Center:        {"center", special | breakout | block},
	Circle:        {"circle", drawing},
	Code:          {"code", breakout},
	Col:           {"col", special | void},
	Colgroup:      {"colgroup", special},
	Data:          {"data", 0},
	Dd:            {"dd", special | impliedEnd | breakout | block},
	Defs:          {"defs", drawing},
	Del:           {"del", 0},
	Desc:          {"desc", 0},
	Details:       {"details", special | block},
	Dialog:        {"dialog", block},
	Dir:           {"dir", special | block},
	Div:           {"div", special | breakout | block},
	Dl:            {"dl", special | breakout | block},
	Dt:            {"dt", special | impliedEnd | breakout | block},
	Ellipse:       {"ellipse", drawing},
	Em:            {"em", breakout},
	Embed:         {"embed", special | breakout | void},
	Fieldset:      {"fieldset", special | block},
	Figcaption:    {"figcaption", special | block},
	Figure:        {"figure", special | block},
	Font:          {"font", 0},
	Footer:        {"footer", special | block},
	ForeignObject: {"foreignobject", 0},
	Form:          {"form", special | block},
	Frame:         {"frame", special | void},
	Frameset:      {"frameset", special},
	G:             {"g", drawing},
	H1:            {"h1", special | heading | breakout | block},
	H2:            {"h2", special | heading | breakout | block},
	H3:            {"h3", special | heading | breakout | block},
	H4:            {"h4", special | heading | breakout | block},
	H5:            {"h5", special | heading | breakout | block},
	H6:            {"h6", special | heading | breakout | block},
	Head:          {"head", special | breakout},
	Header:        {"header", special | block},
	Hgroup:        {"hgroup", special | block},
	Hr:            {"hr", special | breakout | void | block},
	HTML:          {"html", special | boundary},
	I:             {"i", breakout},
	Iframe:        {"iframe", special},
	Image:         {"image", 0},
	Img:           {"img", special | breakout | void},
	Input:         {"input", special | void},
	Keygen:        {"keygen", special | void},
	Label:         {"label", 0},
	Legend:        {"legend", block},
	Li:            {"li", special | impliedEnd | breakout | block},
	Line:          {"line", drawing},
	Link:          {"link", special | void | headTag},
	Listing:       {"listing", special | breakout | block},
	Main:          {"main", special | block},
	Malignmark:    {"malignmark", 0},
	Marquee:       {"marquee", special | boundary},
	Math:          {"math", 0},
	Menu:          {"menu", special | breakout | block},
	Meta:          {"meta", special | breakout | void | headTag},
	Meter:         {"meter", 0},
	Mglyph:        {"mglyph", 0},
	Mi:            {"mi", 0},
	Mn:            {"mn", 0},
	Mo:            {"mo", 0},
	Ms:            {"ms", 0},
	Mtext:         {"mtext", 0},
	Nav:           {"nav", special | block},
	Nobr:          {"nobr", breakout},
	Noembed:       {"noembed", special},
	Noframes:      {"noframes", special | headTag},
	Noscript:      {"noscript", special},
	Object:        {"object", special | boundary},
	Ol:            {"ol", special | breakout | block},
	Optgroup:      {"optgroup", impliedEnd},
	Option:        {"option", impliedEnd | block},
	P:             {"p", special | impliedEnd | breakout | block},
	Param:         {"param", special | void},
	Path:          {"path", drawing},
	Picture:       {"picture", 0},
	Plaintext:     {"plaintext", special | block},
	Polygon:       {"polygon", drawing},
	Pre:           {"pre", special | breakout | block},
	Q:             {"q", 0},
	Rb:            {"rb", impliedEnd},
	Rect:          {"rect", drawing},
	Rp:            {"rp", impliedEnd},
	Rt:            {"rt", impliedEnd},
	Rtc:           {"rtc", impliedEnd},
	Ruby:          {"ruby", breakout},
	S:             {"s", breakout},
	Script:        {"script", special | headTag},
	Search:        {"search", special | block},
	Section:       {"section", special | block},
	Select:        {"select", special | boundary},
	Small:         {"small", breakout},
	Source:        {"source", special | void},
	Span:          {"span", breakout},
	Stop:          {"stop", drawing},
	Strike:        {"strike", breakout},
	Strong:        {"strong", breakout},
	Style:         {"style", special | headTag},
	Sub:           {"sub", breakout},
	Summary:       {"summary", special | block},
	Sup:           {"sup", breakout},
	SVG:           {"svg", 0},
	Symbol:        {"symbol", drawing},
	Table:         {"table", special | boundary | tablePart | breakout | block},
	Tbody:         {"tbody", special | tablePart | block},
	Td:            {"td", special | boundary | block},
	Template:      {"template", special | boundary | headTag},
	Textarea:      {"textarea", special},
	Tfoot:         {"tfoot", special | tablePart | block},
	Th:            {"th", special | boundary | block},
	Thead:         {"thead", special | tablePart | block},
	Time:          {"time", 0},
	Title:         {"title", special | headTag},
	Tr:            {"tr", special | tablePart | block},
	Track:         {"track", special | void},
	Tt:            {"tt", breakout},
	U:             {"u", breakout},
	Ul:            {"ul", special | breakout | block},
	Use:           {"use", drawing},
	Var:           {"var", breakout},
	Video:         {"video", 0},
	Wbr:           {"wbr", special | void},
	XMP:           {"xmp", special | block},
}

// category returns the groups of the HTML element with this tag.
func (t Tag) category() category {
	if uint32(t) < uint32(knownTags) {
		return tags[t].category
	}
	return 0
}

func (t Tag) isHeadTag() bool { return t.category()&headTag != 0 }

// IsBlock reports whether browsers start a new line at the node's edges.
func (n *Node) IsBlock() bool { return n.Kind == Element && n.Tag.category()&block != 0 }
