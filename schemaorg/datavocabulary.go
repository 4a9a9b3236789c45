package schemaorg

import "strings"

// CutDataVocabulary returns the name in a URL of data-vocabulary.org, the vocabulary that schema.org replaced.
// It reports false for any other URL.
func CutDataVocabulary(url string) (name string, ok bool) {
	rest, ok := afterHost(url, "data-vocabulary.org", "rdf.")
	if !ok || rest != "" && !isSeparator(rest[0]) {
		return "", false
	}
	return trimSeparators(rest), true
}

func dataVocabularyType(name string) *Term {
	switch strings.ToLower(name) {
	case "address":
		return &tPostalAddress
	case "breadcrumb":
		return &tListItem
	case "geo":
		return &tGeoCoordinates
	case "nutrition":
		return &tNutritionInformation
	case "offer-aggregate":
		return &tAggregateOffer
	case "review-aggregate":
		return &tAggregateRating
	}
	return Find(name, Type)
}

// dataVocabularyProperties lists the properties that changed their names, each with the type on which it did.
var dataVocabularyProperties = [...]struct {
	owner *Term
	name  string
	term  *Term
}{
	{&tAggregateRating, "count", &pReviewCount},
	{&tAggregateRating, "rating", &pRatingValue},
	{&tAggregateRating, "votes", &pRatingCount},
	{&tEvent, "summary", &pName},
	{&tListItem, "title", &pName},
	{&tNutritionInformation, "carbohydrates", &pCarbohydrateContent},
	{&tNutritionInformation, "cholesterol", &pCholesterolContent},
	{&tNutritionInformation, "fat", &pFatContent},
	{&tNutritionInformation, "fiber", &pFiberContent},
	{&tNutritionInformation, "protein", &pProteinContent},
	{&tNutritionInformation, "saturatedFat", &pSaturatedFatContent},
	{&tNutritionInformation, "sugar", &pSugarContent},
	{&tNutritionInformation, "unsaturatedFat", &pUnsaturatedFatContent},
	{&tOffer, "condition", &pItemCondition},
	{&tOffer, "currency", &pPriceCurrency},
	{&tOffer, "offerURL", &pUrl},
	{&tOffer, "quantity", &pInventoryLevel},
	{&tPerson, "acquaintance", &pKnows},
	{&tPerson, "contact", &pKnows},
	{&tPerson, "friend", &pKnows},
	{&tPerson, "nickname", &pAlternateName},
	{&tPerson, "title", &pJobTitle},
	{&tPostalAddress, "country-name", &pAddressCountry},
	{&tPostalAddress, "locality", &pAddressLocality},
	{&tPostalAddress, "postal-code", &pPostalCode},
	{&tPostalAddress, "region", &pAddressRegion},
	{&tPostalAddress, "street-address", &pStreetAddress},
	{&tProduct, "offerDetails", &pOffers},
	{&tRating, "average", &pRatingValue},
	{&tRating, "best", &pBestRating},
	{&tRating, "value", &pRatingValue},
	{&tRating, "worst", &pWorstRating},
	{&tRecipe, "duration", &pTotalTime},
	{&tRecipe, "ingredient", &pRecipeIngredient},
	{&tRecipe, "instructions", &pRecipeInstructions},
	{&tRecipe, "published", &pDatePublished},
	{&tRecipe, "recipeType", &pRecipeCategory},
	{&tRecipe, "summary", &pDescription},
	{&tRecipe, "yield", &pRecipeYield},
	{&tReview, "description", &pReviewBody},
	{&tReview, "dtreviewed", &pDatePublished},
	{&tReview, "rating", &pReviewRating},
	{&tReview, "reviewer", &pAuthor},
	{&tReview, "summary", &pName},
	{&tThing, "photo", &pImage},
	{&tThing, "tel", &pTelephone},
}

// DataVocabularyProperty returns the property that replaced one of data-vocabulary.org, or nil.
// The owner is what [Parse] gives for the type of the item that has the property.
func DataVocabularyProperty(owner *Term, name string) *Term {
	for _, renamed := range &dataVocabularyProperties {
		if len(renamed.name) == len(name) && strings.EqualFold(renamed.name, name) && owner.IsA(renamed.owner) {
			return renamed.term
		}
	}
	return Find(name, Property)
}
