// Package subject is the only owner of three questions. Linking, tables, lint and the playground all ask it.
//
//	Is this URL the page?          url.go
//	Are these items one thing?     same.go, and thing.go for a whole page
//	What is the page about?        main.go for one type of thing, and choose.go among several
//
// A wrong answer costs more than none, so where the page leaves a doubt there is no main thing.
// Every rule is about a kind of markup, never a site.
//
// An item is what one syntax says in one place. A thing is all the items that describe the same product, article
// or event. A group is a thing with variants, such as a coat in several sizes. A listing is a page with several
// things, of which it singles out none. A [Subject] is the thing that a row is about, with all that describes it.
//
// The titles of a page are its title element, its og:title and its headings, which are its h1 elements.
// A thing is named if one of the titles has most of the words of its name.
package subject
