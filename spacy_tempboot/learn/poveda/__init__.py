"""The bootstrapping of Poveda, Surdeanu and Turmo (2009), as steps for the loop."""
